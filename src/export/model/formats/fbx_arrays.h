#pragma once

#include "bake/models/asset.h"
#include "export/model/formats/fbx_stream.h"

namespace nebula {

/// A mesh's lists as FBX has them. Those that the mesh lacks are empty.
struct FbxArrays {
    FbxStream::Array points;
    FbxStream::Array polygons;  ///< Of points.
    FbxStream::Array smoothing;
    FbxStream::Array corners;  ///< Index all that follow.
    FbxStream::Array normals;
    FbxStream::Array binormals;
    FbxStream::Array tangents;
    FbxStream::Array colors;
    FbxStream::Array coordinates;
    FbxStream::Array second_coordinates;
};

FbxArrays fbx_arrays(const AssetMesh& mesh, const Progress& progress);

}  // namespace nebula
