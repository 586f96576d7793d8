using System;
using System.Runtime.InteropServices;

namespace Nebula
{
    /// <summary>Says which pieces of a planet to add and to drop. It is for one thread at a time.</summary>
    public sealed class TerrainStream : IDisposable
    {
        readonly StreamHandle handle;

        public TerrainStream(Planet planet, StreamOptions options = default(StreamOptions))
        {
            using (var call = new Call())
                call.Check(Native.nebula_stream_open(planet.Handle, ref options, out handle, call.Pointer));
        }

        public void Dispose() => handle.Dispose();

        /// <summary>Once a frame. It gives what is ready, or with wait all that this camera needs.</summary>
        public Changes Update(Vector camera, bool wait = false, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_stream_update(handle, ref camera, wait ? 1 : 0, out var found, call.Pointer));
                var changes = new Changes(found);
                GC.KeepAlive(handle);
                return changes;
            }
        }
    }

    public sealed class Changes
    {
        public readonly Piece[] Added;

        /// <summary>The ids of pieces that were added before.</summary>
        public readonly ulong[] Dropped;
        public readonly int Missing;

        internal Changes(Native.Changes changes)
        {
            Added = From.List(changes.Added, (IntPtr piece) => new Piece(Marshal.PtrToStructure<Native.Piece>(piece)));
            Dropped = From.List(changes.Dropped, (IntPtr piece) => (ulong)Marshal.ReadInt64(piece));
            Missing = (int)changes.Missing;
        }
    }

    /// <summary>A patch of ground, or a block of props. What it lacks is null. It is a copy, and yours to keep.</summary>
    public sealed class Piece
    {
        public readonly ulong Id;
        public readonly Vector Origin;
        public readonly double Reach;
        public readonly Patch Patch;
        public readonly MeshData Ground, Water;
        public readonly int FirstSkirtTriangle;
        public readonly TextureData Colors, Normals, Glow;

        /// <summary>Never null.</summary>
        public readonly Instance[] Props;

        internal Piece(Native.Piece piece)
        {
            Id = piece.Id;
            Origin = piece.Origin;
            Reach = piece.Reach;
            Patch = piece.Patch;
            Ground = MeshData.Of(piece.Ground);
            Water = MeshData.Of(piece.Water);
            FirstSkirtTriangle = (int)piece.FirstSkirtTriangle;
            Colors = TextureData.Of(piece.Colors);
            Normals = TextureData.Of(piece.Normals);
            Glow = TextureData.Of(piece.Glow);
            Props = Instance.AllOf(piece.Props);
        }
    }
}
