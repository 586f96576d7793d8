#pragma once

#include "cli/commands.h"
#include "render/renderer.h"
#include "staging/staging.h"

/// Reading the flags of `render`. Each function throws InputError, naming the flag.
namespace nebula::cli {

StagingOptions staging_options(const Arguments& arguments, const Content& content);

RenderSettings render_settings(const Arguments& arguments);

/// The flags that change a view after it is staged.
class Finish {
public:
    explicit Finish(const RenderArguments& flags);
    void apply(View& view) const;

private:
    bool wireframe_;
    bool flat_;
    float exposure_ = 1;
    std::optional<float> fill_light_;
    bool black_sky_ = false;
    std::shared_ptr<const Bitmap> sky_image_;
    std::optional<std::int64_t> sky_seed_;
};

}  // namespace nebula::cli
