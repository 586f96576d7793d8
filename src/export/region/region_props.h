#pragma once

#include <functional>

#include "bake/models/lifelike_models.h"
#include "export/region/region_survey.h"

namespace nebula {

/// One mesh in one material, and everywhere that it stands.
struct RegionModel {
    std::string name;
    std::string kind;  ///< Its [[scatter]], or for a placed prop its model.
    std::shared_ptr<const PropShape> shape;
    std::size_t material = 0;
    double size = 1;  ///< In meters, at a scale of 1.
    bool is_scattered = false;
    std::vector<Placement> placements;
};

/// Where a kind grows that is too many to list all over the region.
struct CoverMap {
    std::string kind;
    double density = 0;  ///< On a square meter, where the map is 1.
    double listed = 0;   ///< How far around the center each one is listed.
    std::size_t size = 0;
    std::vector<float> shares;  ///< Top row first.
};

/// All that stands in a region, in its frame with +Y up.
struct RegionProps {
    Asset looks;  ///< Only textures and materials.
    std::vector<RegionModel> models;
    std::vector<CoverMap> covers;
};

/// The ground's height as it is exported, at a share of the region.
using ExportedHeight = std::function<float(const Vec2&)>;

/// `name` begins those of its textures and materials.
RegionProps gather_props(const RegionSurvey& survey, const ExportedHeight& height_at,
                         const std::string& name, std::vector<std::string>& notices,
                         const Progress& progress);

}  // namespace nebula
