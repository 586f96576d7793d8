// Space is right-handed, with +Z north. Unity's is left-handed with +Y up: swap y and z to go either way.
using System;
using System.Runtime.InteropServices;

namespace Nebula
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Vector
    {
        public double X, Y, Z;

        public Vector(double x, double y, double z) { X = x; Y = y; Z = z; }

        public double Length => Math.Sqrt(Dot(this, this));
        public Vector Unit => this * (1 / Length);

        public static Vector operator +(Vector a, Vector b) => new Vector(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vector operator -(Vector a, Vector b) => new Vector(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vector operator *(Vector a, double by) => new Vector(a.X * by, a.Y * by, a.Z * by);
        public static double Dot(Vector a, Vector b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

        public static Vector Cross(Vector a, Vector b) =>
            new Vector(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

        /// <summary>In Unity's axes; or from them in ours.</summary>
        public Vector Swapped() => new Vector(X, Z, Y);

        /// <summary>As a setting takes it, whatever the player's language.</summary>
        public override string ToString() => FormattableString.Invariant($"{X:G17},{Y:G17},{Z:G17}");
    }

    /// <summary>A quaternion.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Rotation
    {
        public double X, Y, Z, W;

        public Rotation(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }

        public Rotation Inverse => new Rotation(-X, -Y, -Z, W);

        public static Vector operator *(Rotation turn, Vector a)
        {
            var axis = new Vector(turn.X, turn.Y, turn.Z);
            return a + Vector.Cross(axis, Vector.Cross(axis, a) + a * turn.W) * 2;
        }

        /// <summary>In Unity's axes; or from them in ours.</summary>
        public Rotation Swapped() => new Rotation(-X, -Z, -Y, W);
    }

    /// <summary>Three numbers to a vertex or a triangle, and two to a vertex in Uvs. Colors are sRGB.</summary>
    public sealed class MeshData
    {
        public readonly float[] Positions, Normals, Colors, Uvs;
        public readonly int[] Triangles;

        internal MeshData(Native.Mesh mesh)
        {
            int count = (int)mesh.VertexCount;
            Positions = From.Floats(mesh.Positions, 3 * count);
            Normals = From.Floats(mesh.Normals, 3 * count);
            Colors = From.Floats(mesh.Colors, 3 * count);
            Uvs = From.Floats(mesh.Uvs, 2 * count);
            Triangles = new int[3 * (int)mesh.TriangleCount];
            if (count > 0) Marshal.Copy(mesh.Triangles, Triangles, 0, Triangles.Length);
        }

        internal static MeshData Of(Native.Mesh mesh) => mesh.VertexCount == IntPtr.Zero ? null : new MeshData(mesh);

        public int VertexCount => Positions.Length / 3;

        /// <summary>Turns it into Unity's axes, in which its triangles must go around the other way.</summary>
        public void Swap()
        {
            SwapLastTwo(Positions);
            SwapLastTwo(Normals);
            SwapLastTwo(Triangles);
        }

        static void SwapLastTwo<Item>(Item[] triples)
        {
            for (int i = 0; i < triples.Length; i += 3)
            {
                Item second = triples[i + 1];
                triples[i + 1] = triples[i + 2];
                triples[i + 2] = second;
            }
        }
    }

    /// <summary>Four bytes to a texel, as Texture2D.SetPixelData takes for RGBA32.</summary>
    public sealed class TextureData
    {
        public readonly int Width, Height;
        public readonly byte[] Texels;

        TextureData(Native.Texture texture)
        {
            Width = (int)texture.Width;
            Height = (int)texture.Height;
            Texels = From.Bytes(texture.Texels, 4 * Width * Height);
        }

        internal static TextureData Of(Native.Texture texture) =>
            texture.Width == IntPtr.Zero ? null : new TextureData(texture);
    }
}
