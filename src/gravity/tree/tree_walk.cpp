#include "gravity/tree/tree_walk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/tree/tree_walk.cpp"
#include <hwy/foreach_target.h>

#include "gravity/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

constexpr std::size_t strand_count = TreeWalk::strands;

using Strands = hn::CappedTag<float, strand_count>;
using Floats = hn::Vec<Strands>;
using Siblings = hn::Rebind<float, Wide>;
using Contents = hn::Rebind<std::int32_t, Wide>;

/// Within 3.5% of 1 / sqrt(x), from the bits alone: a processor's own estimate is not portable.
HWY_INLINE Floats rough_inverse_root(Floats x) {
    const hn::RebindToUnsigned<Strands> words;
    return hn::BitCast(Strands(),
                       hn::Set(words, 0x5f3759dfU) - hn::ShiftRight<1>(hn::BitCast(words, x)));
}

HWY_INLINE Floats cubic(Floats x, float a, float b, float c, float d) {
    const Strands tag;
    return hn::Set(tag, a) + x * (hn::Set(tag, b) + x * (hn::Set(tag, c) + x * hn::Set(tag, d)));
}

HWY_INLINE float sum_of(const std::array<float, strand_count>& parts) {
    std::array<float, 4> quarters{};
    for (std::size_t i = 0; i < 4; ++i)
        quarters[i] = (parts[i] + parts[i + 8]) + (parts[i + 4] + parts[i + 12]);
    return (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
}

/// Calls task(x, y, z, gm) with the offsets from a place to each source of one vector's strands.
template <class Task>
HWY_INLINE void for_sources(const TreeWalk::List& list, const Vec3f& place, std::size_t strand,
                            const Task& task) {
    const Strands tag;
    const auto& [x, y, z, gm] = list.columns;
    for (std::size_t i = strand; i < list.count; i += strand_count)
        task(hn::Load(tag, &x[i]) - hn::Set(tag, place.x),
             hn::Load(tag, &y[i]) - hn::Set(tag, place.y),
             hn::Load(tag, &z[i]) - hn::Set(tag, place.z), hn::Load(tag, &gm[i]));
}

template <class Values>
HWY_INLINE void make_room(Values& values, std::size_t size) {
    if (values.size() < size) values.resize(2 * size);
}

}  // namespace

/// Goes down the tree a level at a time, trying all children of a cell at once.
void list_kernel(const MassTree::Columns& tree, const Vec3f& half, float caution,
                 TreeWalk::List& list) {
    const Wide tag;
    const Siblings floats;
    const Contents words;
    const Vectors origin = splat<Wide>(list.origin);
    const auto scale = splat<Wide>(tree.length_scale);
    const auto offsets = [&](const Input& places, std::size_t at) NEBULA_INLINED {
        const Vectors offset = (places.load(tag, at) - origin) * scale;
        return Vectors<Siblings>{hn::DemoteTo(floats, offset.x), hn::DemoteTo(floats, offset.y),
                                 hn::DemoteTo(floats, offset.z)};
    };
    const auto gap = [&](hn::Vec<Siblings> offset, float extent) NEBULA_INLINED {
        return hn::Max(hn::Abs(offset) - hn::Set(floats, extent), hn::Zero(floats));
    };
    const Input centers(tree.center, {.stride = tree.center.stride()});
    std::size_t count = 0;
    std::size_t leaves = 0;
    std::size_t cells = 1;
    make_room(list.cells, 1);
    list.cells[0] = 2;  // The root, as an only child.
    for (std::size_t next = 0; next < cells;) {
        const std::size_t level_end = cells;
        const std::size_t most = Octree::leaf_size * (level_end - next + 1);
        for (auto& column : list.columns) make_room(column, count + most);
        make_room(list.cells, cells + most);
        make_room(list.leaves, leaves + most);
        const std::array out{list.columns[0].data(), list.columns[1].data(), list.columns[2].data(),
                             list.columns[3].data()};
        std::int32_t* const queue = list.cells.data();
        std::int32_t* const opened = list.leaves.data();
        for (; next < level_end; ++next) {
            const auto first = static_cast<std::size_t>(queue[next] / 32);
            const auto children = static_cast<std::size_t>(queue[next] % 32 / 2);
            for (std::size_t done = 0; done < children; done += lanes<Wide>) {
                const std::size_t at = first + done;
                const Vectors offset = offsets(centers, at);
                const Vectors<Siblings> gaps{gap(offset.x, half.x), gap(offset.y, half.y),
                                             gap(offset.z, half.z)};
                const auto real = hn::FirstN(floats, std::min(children - done, lanes<Wide>));
                const auto near = gaps.dot(gaps) <= hn::LoadU(floats, &tree.opening_squared[at]) *
                                                        hn::Set(floats, caution);
                const auto far = hn::AndNot(near, real);
                hn::StoreU(hn::Compress(offset.x, far), floats, out[0] + count);
                hn::StoreU(hn::Compress(offset.y, far), floats, out[1] + count);
                hn::StoreU(hn::Compress(offset.z, far), floats, out[2] + count);
                hn::StoreU(hn::Compress(hn::LoadU(floats, &tree.cell_gm[at]), far), floats,
                           out[3] + count);
                count += hn::CountTrue(floats, far);

                const auto contents = hn::LoadU(words, &tree.contents[at]);
                const auto open = hn::RebindMask(words, hn::And(near, real));
                const auto is_leaf = hn::TestBit(contents, hn::Set(words, 1));
                const auto leaf = hn::And(is_leaf, open);
                const auto parent = hn::AndNot(is_leaf, open);
                hn::StoreU(hn::Compress(contents, leaf), words, opened + leaves);
                hn::StoreU(hn::Compress(contents, parent), words, queue + cells);
                leaves += hn::CountTrue(words, leaf);
                cells += hn::CountTrue(words, parent);
            }
        }
    }

    for (auto& column : list.columns)
        make_room(column, count + Octree::leaf_size * leaves + strand_count);
    const std::array out{list.columns[0].data(), list.columns[1].data(), list.columns[2].data(),
                         list.columns[3].data()};
    const Input points(tree.tree.positions(), {.stride = tree.tree.positions().stride()});
    for (const std::int32_t leaf : std::span(list.leaves).first(leaves)) {
        const auto first = static_cast<std::size_t>(leaf / 32);
        for (std::size_t done = 0; done < Octree::leaf_size; done += lanes<Wide>) {
            const Vectors offset = offsets(points, first + done);
            hn::StoreU(offset.x, floats, out[0] + count + done);
            hn::StoreU(offset.y, floats, out[1] + count + done);
            hn::StoreU(offset.z, floats, out[2] + count + done);
            hn::StoreU(hn::LoadU(floats, &tree.point_gm[first + done]), floats,
                       out[3] + count + done);
        }
        count += static_cast<std::size_t>(leaf % 32 / 2);
    }
    for (float* const column : out) std::fill_n(column + count, strand_count, 0.0F);
    list.count = (count + strand_count - 1) / strand_count * strand_count;
}

Vec3f pull_kernel(const TreeWalk::List& list, const Vec3f& place, float softening_squared) {
    const Strands tag;
    alignas(64) std::array<std::array<float, strand_count>, 3> sums;
    for (std::size_t strand = 0; strand < strand_count; strand += lanes<Strands>) {
        Vectors<Strands> sum{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
        for_sources(
            list, place, strand, [&](Floats x, Floats y, Floats z, Floats gm) NEBULA_INLINED {
                const Floats squared = (x * x + y * y) + (z * z + hn::Set(tag, softening_squared));
                const Floats guess = rough_inverse_root(squared);
                const Floats square = guess * guess;
                // This is x^(-3/2) to 1e-5, over the range that the guess leaves.
                const Floats pull =
                    gm * guess * square *
                    cubic(squared * square, 6.5792665F, -11.851284F, 8.464758F, -2.1927473F);
                sum = {sum.x + x * pull, sum.y + y * pull, sum.z + z * pull};
            });
        hn::Store(sum.x, tag, &sums[0][strand]);
        hn::Store(sum.y, tag, &sums[1][strand]);
        hn::Store(sum.z, tag, &sums[2][strand]);
    }
    return {sum_of(sums[0]), sum_of(sums[1]), sum_of(sums[2])};
}

float depth_kernel(const TreeWalk::List& list, const Vec3f& place, float softening_squared) {
    const Strands tag;
    alignas(64) std::array<float, strand_count> sums;
    for (std::size_t strand = 0; strand < strand_count; strand += lanes<Strands>) {
        Floats sum = hn::Zero(tag);
        for_sources(
            list, place, strand, [&](Floats x, Floats y, Floats z, Floats gm) NEBULA_INLINED {
                const Floats apart = x * x + y * y + z * z;
                const Floats squared = apart + hn::Set(tag, softening_squared);
                const Floats guess = rough_inverse_root(squared);
                // And this is x^(-1/2) to 1e-6.
                const Floats depth =
                    gm * guess *
                    cubic(squared * guess * guess, 2.1891054F, -2.191038F, 1.3147587F, -0.3128269F);
                sum = sum + hn::IfThenZeroElse(apart == hn::Zero(tag), depth);
            });
        hn::Store(sum, tag, &sums[strand]);
    }
    return sum_of(sums);
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(list_kernel);
HWY_EXPORT(pull_kernel);
HWY_EXPORT(depth_kernel);

void TreeWalk::visit(const Vec3Rows& position, const Octree::Run& rows) {
    PointBounds bounds;
    for (std::size_t row = rows.first; row < rows.end(); ++row) bounds.include(position[row]);
    list_.origin = bounds.middle();
    // Most of a group are well inside its box. One alone has no such margin, so it looks closer.
    const float caution = rows.count == 1 ? 3 : 1;
    HWY_DYNAMIC_DISPATCH(list_kernel)(tree_, offset_of(bounds.high), caution, list_);
}

Vec3 TreeWalk::pull_at(const Vec3& position) const {
    return Vec3(HWY_DYNAMIC_DISPATCH(pull_kernel)(list_, offset_of(position),
                                                  tree_.softening_squared)) *
           (tree_.total_gm * tree_.length_scale * tree_.length_scale);
}

double TreeWalk::depth_at(const Vec3& position) const {
    return HWY_DYNAMIC_DISPATCH(depth_kernel)(list_, offset_of(position), tree_.softening_squared) *
           (tree_.total_gm * tree_.length_scale);
}

}  // namespace nebula
#endif
