#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/catalogue/catalogue_file.h"
#include "import/draft.h"

namespace nebula {

/// In degrees, as a system file has them.
struct OrbitAngles {
    double inclination = 0;
    double ascending_node = 0;
    double argument_of_periapsis = 0;
    double mean_anomaly = 0;
};

/// The catalogue measures angles from the plane of the sky, where a transiting orbit stands at 90
/// degrees, and gives each orbit's phase at a time of its own. This turns the whole system so that
/// one of its orbits lies flat, and brings all to one time. It notes what it assumes.
class CatalogueAngles {
public:
    CatalogueAngles(const CatalogueEntry& system, Assumptions& assumptions);

    /// Of a planet or binary that is `name`d so, among the planets of `host`. The period is in
    /// days.
    OrbitAngles of(const CatalogueEntry& orbit, const CatalogueEntry& host, const std::string& name,
                   double period, double eccentricity);

private:
    double mean_anomaly_of(const CatalogueEntry& orbit, const std::string& name, double node,
                           double argument, double period, double eccentricity);

    Assumptions& assumptions_;
    double flat_inclination_ = 0;  ///< With flat_node_, the plane that becomes XY.
    double flat_node_ = 0;
    std::optional<double> epoch_;
    int guessed_phases_ = 0;
};

}  // namespace nebula
