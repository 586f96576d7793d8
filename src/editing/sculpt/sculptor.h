#pragma once

#include <variant>

#include "editing/edits/feature_edits.h"
#include "editing/sculpt/feature_handles.h"

namespace nebula {

class Session;

/// With no model, it only names a place.
struct LandmarkTool {
    std::optional<PropModel> model;
    bool operator==(const LandmarkTool&) const = default;
};

/// With none, the mouse chooses features and drags their handles.
using SculptTool = std::variant<std::monostate, FeatureKind, LandmarkTool, BrushTool>;

/// A place under the cursor, on the globe or on the map.
struct Aim {
    Vec3 direction{0, 0, 1};  ///< In the planet's frame.
    double pixel = 0.01;      ///< The radians that one of the layout's pixels covers there.
};

/// What is drawn over the planet while it is worked on.
struct SculptOverlay {
    struct Dot {
        Vec3 at;
        std::string name;
    };
    std::vector<std::vector<Vec3>> lines;
    std::vector<Dot> dots;
    std::vector<FeatureHandle> handles;
};

/// What the mouse does to the selected body's features, landmarks and strokes. It knows only
/// directions, so the globe and the map share it. Each drag is one step to undo. Functions that
/// make a change throw InputError if it cannot be made.
class Sculptor {
public:
    /// The session must outlive it.
    explicit Sculptor(Session& session) : session_(session) {}

    struct Options {
        double size = 30;  ///< In the layout's pixels, so that it follows the zoom.
        double strength = 0.5;
        Color color = color_of(0xb5573a);
        std::string image;  ///< As the planet's file would name it.
    };
    Options options;

    /// It works only while it is open, and a body with ground is selected.
    void set_open(bool open);
    bool is_active() const { return open_ && planet_file(); }

    const SculptTool& tool() const { return tool_; }
    void set_tool(const SculptTool& tool);

    /// The features, and then the landmarks.
    std::vector<Address> items() const;
    std::optional<Address> chosen() const;
    void choose(const std::optional<Address>& item);
    void remove_chosen();
    /// Brings the camera over a feature, or to the foot of a landmark.
    void go_to_chosen();

    /// Returns whether it takes the press. If not, that is left to the camera.
    bool press(const Aim& aim);
    /// With nothing, the cursor is off the planet.
    void move(const std::optional<Aim>& aim);
    void release();
    bool is_held() const { return pressed_.has_value(); }
    /// Takes back a drag, or else puts the tool away. Returns whether there was either.
    bool cancel();

    /// `pixel` is as in an Aim.
    SculptOverlay overlay(double pixel) const;

private:
    std::optional<FilePath> planet_file() const;
    FeatureSettings outline_settings(const Address& item) const;
    std::vector<FeatureHandle> handles(double pixel) const;
    bool grab(const Aim& aim);
    void extend_path(const Vec3& to);
    PlaceList drawn_places(const Vec3& cursor) const;
    void apply(const Vec3& cursor);
    void drag_handle(const Vec3& cursor);
    void draw_feature(FeatureKind kind, const Vec3& cursor);
    void draw_stroke(BrushTool tool, const Vec3& cursor);
    double tool_size() const;

    Session& session_;
    bool open_ = false;
    SculptTool tool_;
    std::optional<Address> chosen_;
    std::optional<Aim> hovered_;

    // Of a drag.
    std::optional<Aim> pressed_;
    bool moved_ = false;
    std::vector<Vec3> path_;
    FeatureHandle held_;
    FeatureSettings start_;
};

}  // namespace nebula
