#pragma once

#include "editing/project/revision.h"
#include "planet/settings/strokes.h"

/// Putting features, landmarks and strokes on a planet. `planet` is its own file, and each goes to
/// the file where it belongs. Numbers are rounded to what a person would type. Each throws
/// InputError if the result would be no valid file.
namespace nebula {

Address feature_list(const Revision& revision, const FilePath& planet);
Address landmark_list(const FilePath& planet);

/// It gets a name if it has none.
void add_feature(Revision& revision, const FilePath& planet, FeatureSettings feature);
void add_landmark(Revision& revision, const FilePath& planet, LandmarkSettings landmark);
void add_stroke(Revision& revision, const FilePath& planet, const Stroke& stroke);

/// Patches the keys that differ from the file's.
void revise_feature(Revision& revision, const Address& item, FeatureSettings feature);
void revise_landmark(Revision& revision, const Address& item, LandmarkSettings landmark);

}  // namespace nebula
