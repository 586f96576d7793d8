#include <fmt/core.h>

#include "api/plain_views.h"

namespace nebula::api {
namespace {

template <class List, class Row>
struct OwnedRows : List {
    OwnedRows(std::vector<Row> own, std::shared_ptr<const PropCatalog> catalog)
        : List{own.size(), own.data()}, rows(std::move(own)), names(std::move(catalog)) {}

    std::vector<Row> rows;
    std::shared_ptr<const PropCatalog> names;
};
using OwnedProps = OwnedRows<nebula_props, nebula_prop>;
using OwnedInstances = OwnedRows<nebula_instances, nebula_instance>;

struct OwnedModel : nebula_model {
    PlainModel own;
};

}  // namespace
}  // namespace nebula::api

using namespace nebula;
using namespace nebula::api;

nebula_status nebula_planet_props(const nebula_planet* planet, double days, nebula_props** props,
                                  nebula_call* call) {
    return created(props, call, [&] {
        if (!(std::abs(days) <= 1e9))
            throw InputError(fmt::format("days is {}; choose from -1e9 to 1e9", days));
        const PropCatalog& catalog = *given(planet, "the planet").props;
        const std::vector<nebula_instance> all =
            instances_of(catalog.all_placed(days, progress_of(call)), planet->radius);
        set_notices(call, catalog.placed().population.shortfalls());
        std::vector<nebula_prop> rows(all.size());
        std::ranges::transform(all, rows.begin(), &nebula_instance::prop);
        return std::make_unique<OwnedProps>(std::move(rows), planet->props);
    });
}

void nebula_props_free(nebula_props* props) {
    delete static_cast<OwnedProps*>(props);
}

nebula_status nebula_planet_props_near(const nebula_planet* planet, const double direction[3],
                                       double within, int ground_cover,
                                       nebula_instances** instances, nebula_call* call) {
    return created(instances, call, [&] {
        const PropCatalog& catalog = *given(planet, "the planet").props;
        if (!(within > 0))
            throw InputError(fmt::format("within is {}; choose a distance above 0", within));
        return std::make_unique<OwnedInstances>(
            instances_of(catalog.near(given_direction(direction), within / planet->radius,
                                      ground_cover != 0, progress_of(call)),
                         planet->radius),
            planet->props);
    });
}

void nebula_instances_free(nebula_instances* instances) {
    delete static_cast<OwnedInstances*>(instances);
}

nebula_status nebula_planet_model(const nebula_planet* planet, uint32_t number,
                                  nebula_model** model, nebula_call* call) {
    return created(model, call, [&] {
        auto made = std::make_unique<OwnedModel>();
        made->own = given(planet, "the planet").props->model(number);
        const auto& [levels, collider, texture] = made->own;
        static_cast<nebula_model&>(*made) = {
            {view_of(levels[0]), view_of(levels[1]), view_of(levels[2])},
            view_of(collider),
            view_of(texture)};
        return made;
    });
}

void nebula_model_free(nebula_model* model) {
    delete static_cast<OwnedModel*>(model);
}
