#include "gravity/tree/crowd_pulls.h"

#include <numeric>

namespace nebula {

CrowdField::CrowdField(const Crowding& crowding, std::span<const double> gm,
                       const Vec3Rows& position)
    : crowding_(crowding), gm_(gm), position_(position) {
    if (!crowding.wants_tree(gm.size())) {
        heavy_ = point_masses(position, gm);
        return;
    }
    const double much = std::accumulate(gm.begin(), gm.end(), 0.0) / 64;
    for (std::size_t row = 0; row < gm.size(); ++row) {
        if (!(gm[row] > much)) continue;
        heavy_rows_.push_back(row);
        heavy_.push_back({position[row], gm[row]});
    }
    if (!heavy_.empty()) {
        light_gm_.assign(gm.begin(), gm.end());
        for (const std::size_t row : heavy_rows_) light_gm_[row] = 0;
        gm_ = light_gm_;
    }
    octree_ = std::make_shared<Octree>(position, gm.size());
    tree_.emplace(*octree_, gm_, crowding.opening_angle, crowding.softening);
}

void CrowdField::find_pulls(Vec3Rows& acceleration) const {
    for (std::size_t row = tree_ ? gm_.size() : 0; row < acceleration.size(); ++row)
        acceleration.set(row, Vec3(0));
    if (tree_) {
        tree_->find_pulls(acceleration);
        tree_->add_pulls_on(position_, gm_.size(), position_.size(), acceleration);
    }
    for (const std::size_t row : heavy_rows_) acceleration.set(row, Vec3(0));
    const std::vector<Vec3> recoils = add_exact_pulls(heavy_, position_, tree_ ? gm_ : gm_.first(0),
                                                      crowding_.softening, acceleration);
    for (std::size_t i = 0; i < heavy_rows_.size(); ++i)
        acceleration.set(heavy_rows_[i], acceleration[heavy_rows_[i]] + recoils[i]);
}

void CrowdField::add_pulls_on(const Vec3Rows& position, std::size_t begin,
                              Vec3Rows& acceleration) const {
    if (begin == position.size()) return;
    Vec3Rows pulls(position.size());
    if (tree_) tree_->add_pulls_on(position, begin, position.size(), pulls);
    add_exact_pulls(heavy_, position, {}, crowding_.softening, pulls);
    for (std::size_t row = begin; row < position.size(); ++row)
        acceleration.set(row, acceleration[row] + pulls[row]);
}

double CrowdField::depth() const {
    if (!tree_) return exact_depth(position_, gm_, crowding_.softening);
    Vec3Rows places(heavy_.size());
    std::vector<double> gm(heavy_.size());
    for (std::size_t i = 0; i < heavy_.size(); ++i) {
        places.set(i, heavy_[i].position);
        gm[i] = heavy_[i].gm;
    }
    return tree_->depth() + exact_depth(heavy_, position_, gm_, crowding_.softening) +
           exact_depth(places, gm, crowding_.softening);
}

}  // namespace nebula
