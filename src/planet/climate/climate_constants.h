#pragma once

namespace nebula {

/// These 67 were fitted to the Earth's Köppen classes and its means around each latitude. None
/// knows a place. They are part of format 1.
struct ClimateConstants {
    // Heat
    double outgoing = 195.1;           ///< W/m² lost to space at 0 °C,
    double outgoing_per_degree = 2.4;  ///< and for each degree more.
    double mixing_equator = 0.946;     ///< W/m² for a degree in a radian squared.
    double mixing_poles = 0.1803;
    double mixing_east = 1.504;    ///< Against that northward.
    double mixing_land = 0.7655;   ///< Against that at sea.
    double capacity_land = 6.177;  ///< MJ/m² for a degree.
    double capacity_sea = 165.9;
    double capacity_ice = 7.5;
    double albedo = 0.3393;
    double albedo_poleward = 0.1822;
    double albedo_land = 0.01326;  ///< More than the sea's.
    double albedo_ice = 0.55;
    double ice_begins = 2.645;  ///< In °C.
    double albedo_snow = 0.75;  ///< On land, as is the next.
    double snow_begins = -9.612;
    double albedo_clear = 0.03016;  ///< Less under the subtropics' clear skies.
    double albedo_high = -0.01228;  ///< More for each km of height.
    double lapse = 4.8;             ///< °C in a km.
    double air_carries = 5.101;     ///< MJ/m² for a degree.
    double sea_carries = 7.5;

    // Pressure and wind, in hPa and degrees of latitude
    double trough = 3.928;
    double trough_width = 7.344;
    double trough_follows = 0.661;  ///< The warmest latitude,
    double trough_local = 0.8823;   ///< in its own longitude.
    double warmest_within = 0.15;   ///< °C
    double high_latitude = 31.59;
    double high_width = 8.184;
    double high_land = 1.179;
    double high_sea = 4.24;
    double high_follows = 0.4956;
    double low_latitude = 69.8;
    double low_land = 2.5;
    double low_sea = 22;
    double thermal_tropics = 0.4027;  ///< For each °C above the latitude's mean.
    double thermal_poles = 0.3685;
    double thermal_plateau = 0.09497;  ///< For each km, and °C of summer.
    double friction_sea = 1.155;       ///< In 1e-5 a second.
    double friction_land = 4;

    // Rain
    double vapor_mixing = 3.3;       ///< In 1e6 m²/s, at the equator,
    double vapor_storms = 0.7179;    ///< and more in the middle latitudes.
    double vapor_wind = 1.073;       ///< The share of the wind that carries it.
    double vapor_westerlies = 0.25;  ///< In m/s, from the winds aloft.
    double evaporation_days = 2.794;
    double rain_days = 3.948;
    double land_evaporation = 0.07706;  ///< A day, of what the air could hold.
    double land_returns = 0.5195;
    double lift_trough = 0.6909;  ///< The rest add to the logarithm of the rain.
    double lift_high = 0.6747;
    double lift_low = -0.9318;
    double lift_thermal = -0.1069;
    double lift_poleward = 0.9229;
    double lift_upslope = 0.07723;
    double lift_converging = -0.3659;
    double lift_high_summer = 0.04079;
    double lift_low_summer = -1.375;
    double lift_poleward_cold = -0.2664;
    double lift_eastward = 0.03061;
    double lift_warm_sea = 0.2473;
    double lift_hot_land = -0.04667;
    double lift_land = -0.06774;
    double lift_land_summer = 0.06206;
    double lift_cold = -0.5426;
    double lift_height = -0.7;

    // Mountains finer than the grid
    double fine_upslope = 0.1509;
    double fine_shadow = 0.3;
    double fine_height = -0.1;
};

}  // namespace nebula
