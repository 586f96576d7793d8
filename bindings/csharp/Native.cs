// The structs and functions of nebula.h, which explains them. It needs no unsafe code, and nothing of Unity's.
using System;
using System.Runtime.InteropServices;

namespace Nebula
{
    public enum Status { Ok, Failed, BadInput, Canceled, OutOfMemory }
    public enum Layer { Surface, Ground }
    public enum Water { Dry, Sea, Lake, River }
    public enum BodyKind { Star, Planet, BlackHole, Ship }
    public enum Node { Time, Apoapsis, Periapsis }
    public enum Burn { Scalar, Vector, Set }
    public enum Frame { World, Ship, Orbit, Velocity, Surface }

    public enum EventKind
    {
        Impact, Periapsis, Apoapsis, ClosestApproach, Escape, Maneuver, ManeuverFailed, Landing, Takeoff,
        BudgetSpent, Graze, Breakup
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Patch
    {
        public int Face, Level, Column, Row;
    }

    /// <summary>Zeros give the defaults.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct StreamOptions
    {
        public Layer Layer;
        public int TextureSize;
        public double CellSize, Detail, PropRange;
        [MarshalAs(UnmanagedType.Bool)] public bool GroundCover;
        public int MostPatches, Threads;
        internal Native.Room8 Reserved;
    }

    internal static class Native
    {
        const string Library = "nebula";
        const CallingConvention C = CallingConvention.Cdecl;

        // Ahead-of-time compilers find this attribute by its name.
        [AttributeUsage(AttributeTargets.Method)]
        internal sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }

        [UnmanagedFunctionPointer(C)] internal delegate int Progress(double done, IntPtr user);
        [UnmanagedFunctionPointer(C)] internal delegate void Listener(IntPtr system, ref Event happened, IntPtr user);

        [StructLayout(LayoutKind.Sequential)] internal struct Room4 { public double A, B, C, D; }
        [StructLayout(LayoutKind.Sequential)] internal struct Room8 { public Room4 A, B; }
        [StructLayout(LayoutKind.Sequential)] internal struct Floats4 { public float X, Y, Z, W; }

        /// <summary>A count and a pointer: a list or a text.</summary>
        [StructLayout(LayoutKind.Sequential)]
        internal struct List
        {
            public IntPtr Count, Items;
        }

        /// <summary>What comes before the message.</summary>
        [StructLayout(LayoutKind.Sequential)]
        internal struct CallHead
        {
            public int Threads;
            public IntPtr Progress, User;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct PlanetInfo
        {
            public IntPtr Name;
            public double Radius, Lowest, Highest, SeaLevel;
            public Room4 Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Place
        {
            public double Ground, Water;
            public Water WaterKind;
            public int Plate;
            public double Slope;
            public IntPtr Biome, Koppen;
            public double Temperature, Precipitation;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 12)] public float[] Temperatures;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 12)] public float[] Precipitations;
            public Room4 Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Mesh
        {
            public IntPtr VertexCount, Positions, Normals, Colors, Uvs, TriangleCount, Triangles;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Hit
        {
            public int IsHit;
            public double Distance;
            public Vector Position, Normal;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Prop
        {
            public IntPtr Group, Element, Mesh;
            public Vector Position;
            public Floats4 Rotation;
            public double Size;
            public uint Id;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Instance
        {
            public Prop Prop;
            public float Red, Green, Blue;
            public uint Model;
            public double Reserved1, Reserved2;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Texture
        {
            public IntPtr Width, Height, Texels;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Model
        {
            public Mesh Fine, Middle, Coarse, Collider;
            public Texture Texture;
            public Room8 Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Piece
        {
            public ulong Id;
            public Vector Origin;
            public double Reach;
            public Patch Patch;
            public Mesh Ground;
            public IntPtr FirstSkirtTriangle;
            public Mesh Water;
            public Texture Colors, Normals, Glow;
            public List Props;
            public Room8 Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Changes
        {
            public List Added, Dropped;
            public IntPtr Missing;
            public Room4 Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Body
        {
            public IntPtr Name;
            public int Alive;
            public double Mass, Gm, Radius;
            public Vector Position, Velocity;
            public Rotation Rotation;
            public BodyKind Kind;
            public int Solid;
            public Vector AngularVelocity;
            public Room4 Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Maneuver
        {
            public IntPtr Ship;
            public Node At;
            public double Time;
            public int Orbits;
            public Burn Kind;
            public Frame Frame;
            public Vector DeltaV;
            public IntPtr RelativeTo;
            public double Acceleration;
            public Room4 Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Planned
        {
            public ulong Id;
            public Maneuver Maneuver;
            public Room4 Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Ship
        {
            public IntPtr Primary;
            public int Landed;
            public Vector Position, Velocity;
            public double Altitude;
            public Rotation Rotation;
            public Vector Throttle;
            public Frame ThrottleFrame;
            public double DeltaVLeft;
            public IntPtr ManeuverCount;
            public Room8 Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Event
        {
            public double Time;
            public EventKind Kind;
            public IntPtr Body, Other;
            public double Distance;
            public Vector Position;
            public IntPtr Reason;
            public double Speed;
            public ulong Maneuver;
            public double Reserved1, Reserved2;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Prediction
        {
            public List Paths, Events;
        }

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr nebula_version();
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_open(IntPtr path, IntPtr settings, out PlanetHandle planet, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_read(IntPtr text, IntPtr path, IntPtr settings, out PlanetHandle
            planet, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_make(IntPtr preset, long seed, IntPtr settings, out PlanetHandle
            planet, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void nebula_planet_free(IntPtr planet);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_describe(PlanetHandle planet, out PlanetInfo info, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_sample(PlanetHandle planet, Vector[] directions, IntPtr count, [Out]
            double[] ground, [Out] double[] surface, [Out] float[] normals, [Out] float[] colors, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_places(PlanetHandle planet, Vector[] directions, IntPtr count,
            IntPtr places, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_mesh(PlanetHandle planet, Patch[] patch, int resolution, Layer
            layer, out IntPtr mesh, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void nebula_mesh_free(IntPtr mesh);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_raycast(PlanetHandle planet, ref Vector origin, ref Vector
            direction, double reach, Layer layer, out Hit hit, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_props(PlanetHandle planet, double days, out IntPtr props, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void nebula_props_free(IntPtr props);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_props_near(PlanetHandle planet, ref Vector direction, double within,
            int groundCover, out IntPtr instances, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void nebula_instances_free(IntPtr instances);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_planet_model(PlanetHandle planet, uint number, out IntPtr model, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void nebula_model_free(IntPtr model);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_stream_open(PlanetHandle planet, ref StreamOptions options, out
            StreamHandle stream, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_stream_update(StreamHandle stream, ref Vector camera, int wait, out Changes
            changes, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void nebula_stream_free(IntPtr stream);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_open(IntPtr path, IntPtr settings, out SystemHandle system, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_read(IntPtr text, IntPtr path, IntPtr settings, out SystemHandle
            system, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_make(long seed, IntPtr settings, out SystemHandle system, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_save(SystemHandle system, out IntPtr saved, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void nebula_text_free(IntPtr text);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_load(IntPtr saved, IntPtr path, out SystemHandle system, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_copy(SystemHandle system, out SystemHandle copy, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void nebula_system_free(IntPtr system);
        [DllImport(Library, CallingConvention = C)]
        internal static extern double nebula_system_time(SystemHandle system);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr nebula_system_body_count(SystemHandle system);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_find(SystemHandle system, IntPtr name, out IntPtr index, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_body(SystemHandle system, IntPtr index, out Body body, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_planet(SystemHandle system, IntPtr index, out PlanetHandle planet,
            IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_add_body(SystemHandle system, IntPtr name, IntPtr settings,
            PlanetHandle planet, out IntPtr index, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_set_body(SystemHandle system, IntPtr index, IntPtr settings, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_move_body(SystemHandle system, IntPtr index, ref Vector position,
            ref Vector velocity, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_remove_body(SystemHandle system, IntPtr index, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_advance(SystemHandle system, double time, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_add_maneuver(SystemHandle system, ref Maneuver maneuver, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_maneuver(SystemHandle system, IntPtr ship, IntPtr place, out Planned
            planned, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_cancel_maneuver(SystemHandle system, ulong id, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_set_throttle(SystemHandle system, IntPtr ship, ref Vector
            acceleration, Frame frame, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_turn_ship(SystemHandle system, IntPtr ship, ref Rotation rotation,
            IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_ship(SystemHandle system, IntPtr index, out Ship ship, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_watch_orbits(SystemHandle system, int on, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int nebula_system_poll(SystemHandle system, out Event happened);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_listen(SystemHandle system, Listener listener, IntPtr user, IntPtr
            call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status nebula_system_predict(SystemHandle system, double span, IntPtr reference, out
            IntPtr prediction, IntPtr call);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void nebula_prediction_free(IntPtr prediction);
    }
}
