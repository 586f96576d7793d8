#include "planet/geography/land/large_features.h"

#include "planet/features/mark_forms.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

/// Calls visit(node, touch), for each node in the order of the marks.
template <class Visit>
void for_touches(const MarkSet& marks, std::span<const Vec3f> directions, const Visit& visit) {
    for_batches(directions, [&](std::size_t first, const PointBatch& points) {
        for (const Touch& touch : marks.touches(points)) visit(first + touch.place, touch);
    });
}

}  // namespace

std::vector<Sketched> LargeFeatures::sketch() const {
    if (features->sketching().is_empty()) return {};
    std::vector<Sketched> sketched(directions.size());
    for_touches(features->sketching(), directions, [&](std::size_t node, const Touch& touch) {
        if (is_within_coast(touch))
            sketched[node] = touch.mark->kind == MarkKind::sea ? Sketched::sea : Sketched::land;
    });
    return sketched;
}

LargeFeatures::Firm LargeFeatures::add_to(Bedrock& rock, std::optional<double> sea) const {
    if (sea) *sea *= per_meter;
    const auto rise_at = [&](std::size_t node, const Touch& touch) {
        const double before = double{rock.heights[node]} * per_meter;
        return static_cast<float>((form_ground(touch, before, sea).height - before) / per_meter);
    };
    for_touches(
        features->of_stage(MarkStage::worn), directions, [&](std::size_t node, const Touch& touch) {
            float& height = rock.heights[node];
            const float before = std::exchange(height, height + rise_at(node, touch));
            // Ridges stand on it as they do on a range between plates.
            const float ridged =
                touch.mark->kind == MarkKind::range || touch.mark->kind == MarkKind::island
                    ? 0.17F * touch.mark->roughness
                    : 0.04F;
            rock.reliefs[node] +=
                std::min(ridged * std::max(height - std::max(before, -200.0F), 0.0F), 800.0F);
        });
    if (features->of_stage(MarkStage::firm).is_empty()) return {};
    Firm firm{std::vector<float>(directions.size()), std::vector<float>(directions.size())};
    for_touches(
        features->of_stage(MarkStage::firm), directions, [&](std::size_t node, const Touch& touch) {
            const float rise = rise_at(node, touch);
            rock.heights[node] += rise;
            firm.rises[node] += rise;
            firm.shares[node] = std::max(firm.shares[node], 1 - ramp(0.7F, 1.0F, touch.out));
        });
    return firm;
}

}  // namespace nebula
