using System;
using System.Runtime.InteropServices;

namespace Nebula
{
    /// <summary>Any number of threads may use one planet at once. nebula.h explains each function.</summary>
    public sealed class Planet : IDisposable
    {
        internal readonly PlanetHandle Handle;

        public readonly string Name;
        public readonly double Radius, Lowest, Highest;

        /// <summary>NaN where there is no sea.</summary>
        public readonly double SeaLevel;

        internal Planet(PlanetHandle handle)
        {
            Handle = handle;
            using (var call = new Call())
            {
                call.Check(Native.nebula_planet_describe(handle, out var info, call.Pointer));
                Name = From.Text(info.Name);
                Radius = info.Radius;
                Lowest = info.Lowest;
                Highest = info.Highest;
                SeaLevel = info.SeaLevel;
            }
        }

        public static string LibraryVersion => From.Text(Native.nebula_version());

        public static Planet Open(string path, string[] settings = null, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_planet_open(call.Text(path), call.Texts(settings), out var made, call.Pointer));
                return new Planet(made);
            }
        }

        public static Planet Read(string text, string path = null, string[] settings = null, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_planet_read(
                    call.Text(text), call.Text(path), call.Texts(settings), out var made, call.Pointer));
                return new Planet(made);
            }
        }

        public static Planet Make(string preset, long seed, string[] settings = null, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_planet_make(
                    call.Text(preset), seed, call.Texts(settings), out var made, call.Pointer));
                return new Planet(made);
            }
        }

        public void Dispose() => Handle.Dispose();

        /// <summary>Distances from the center.</summary>
        public double[] Heights(Vector[] directions, Layer layer = Layer.Surface, Options options = null)
        {
            var found = new double[directions.Length];
            using (var call = new Call(options))
                call.Check(Native.nebula_planet_sample(
                    Handle, directions, (IntPtr)found.Length, layer == Layer.Ground ? found : null,
                    layer == Layer.Ground ? null : found, null, null, call.Pointer));
            return found;
        }

        public double Height(Vector direction, Layer layer = Layer.Surface) => Heights(new[] { direction }, layer)[0];

        public Samples Sample(Vector[] directions, Options options = null)
        {
            var found = new Samples(directions.Length);
            using (var call = new Call(options))
                call.Check(Native.nebula_planet_sample(
                    Handle, directions, (IntPtr)directions.Length, found.Ground, found.Surface, found.Normals,
                    found.Colors, call.Pointer));
            return found;
        }

        public Place[] Places(Vector[] directions, Options options = null)
        {
            using (var call = new Call(options))
            {
                var list = new Native.List
                {
                    Count = (IntPtr)directions.Length,
                    Items = call.Reserve(checked(directions.Length * Marshal.SizeOf<Native.Place>()))
                };
                call.Check(Native.nebula_planet_places(Handle, directions, list.Count, list.Items, call.Pointer));
                return From.List(list, (Native.Place place) => new Place(place));
            }
        }

        public Place PlaceAt(Vector direction) => Places(new[] { direction })[0];

        /// <summary>Of one patch, or with none of the whole planet.</summary>
        public MeshData BuildMesh(int resolution, Patch? patch = null, Layer layer = Layer.Surface, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_planet_mesh(
                    Handle, patch.HasValue ? new[] { patch.Value } : null, resolution, layer, out var made, call.Pointer));
                return From.Owned(made, Native.nebula_mesh_free, (Native.Mesh mesh) => new MeshData(mesh));
            }
        }

        /// <summary>Null for a miss.</summary>
        public Hit Raycast(
            Vector origin, Vector direction, double reach = double.PositiveInfinity, Layer layer = Layer.Surface)
        {
            using (var call = new Call())
            {
                call.Check(Native.nebula_planet_raycast(
                    Handle, ref origin, ref direction, reach, layer, out var hit, call.Pointer));
                return hit.IsHit != 0 ? new Hit(hit) : null;
            }
        }

        public Prop[] Props(double days = 0, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_planet_props(Handle, days, out var made, call.Pointer));
                return From.Owned(made, Native.nebula_props_free,
                    (Native.List list) => From.List(list, (Native.Prop prop) => new Prop(prop)));
            }
        }

        public Instance[] PropsNear(Vector direction, double within, bool groundCover = false, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_planet_props_near(
                    Handle, ref direction, within, groundCover ? 1 : 0, out var made, call.Pointer));
                return From.Owned<Native.List, Instance[]>(made, Native.nebula_instances_free, Instance.AllOf);
            }
        }

        public Model GetModel(uint number)
        {
            using (var call = new Call())
            {
                call.Check(Native.nebula_planet_model(Handle, number, out var made, call.Pointer));
                return From.Owned(made, Native.nebula_model_free, (Native.Model model) => new Model(model));
            }
        }
    }

    public sealed class Samples
    {
        public readonly double[] Ground, Surface;

        /// <summary>Three numbers each.</summary>
        public readonly float[] Normals, Colors;

        internal Samples(int count)
        {
            Ground = new double[count];
            Surface = new double[count];
            Normals = new float[3 * count];
            Colors = new float[3 * count];
        }
    }

    public sealed class Place
    {
        readonly Native.Place own;

        internal Place(Native.Place place) { own = place; }

        public double Ground => own.Ground;
        public double WaterLevel => own.Water;
        public Water Water => own.WaterKind;
        public int Plate => own.Plate;
        public double Slope => own.Slope;
        public string Biome => From.Text(own.Biome);
        public string Koppen => From.Text(own.Koppen);
        public double Temperature => own.Temperature;
        public double Precipitation => own.Precipitation;
        public float[] Temperatures => own.Temperatures;
        public float[] Precipitations => own.Precipitations;
    }

    public sealed class Hit
    {
        public readonly double Distance;
        public readonly Vector Position, Normal;

        internal Hit(Native.Hit hit) { Distance = hit.Distance; Position = hit.Position; Normal = hit.Normal; }
    }

    public class Prop
    {
        public readonly string Group, Element, Mesh;
        public readonly Vector Position;
        public readonly Rotation Rotation;
        public readonly double Size;
        public readonly uint Id;

        internal Prop(Native.Prop prop)
        {
            Group = From.Text(prop.Group);
            Element = From.Text(prop.Element);
            Mesh = From.Text(prop.Mesh);
            Position = prop.Position;
            Rotation = new Rotation(prop.Rotation.X, prop.Rotation.Y, prop.Rotation.Z, prop.Rotation.W);
            Size = prop.Size;
            Id = prop.Id;
        }
    }

    public sealed class Instance : Prop
    {
        /// <summary>Its tint, which may be over 1.</summary>
        public readonly float Red, Green, Blue;
        public readonly uint Model;

        Instance(Native.Instance one) : base(one.Prop)
        {
            Red = one.Red;
            Green = one.Green;
            Blue = one.Blue;
            Model = one.Model;
        }

        internal static Instance[] AllOf(Native.List list) => From.List(list, (Native.Instance one) => new Instance(one));
    }

    public sealed class Model
    {
        /// <summary>The finest first.</summary>
        public readonly MeshData[] Levels;

        /// <summary>It may be null, as may the texture.</summary>
        public readonly MeshData Collider;
        public readonly TextureData Texture;

        internal Model(Native.Model model)
        {
            Levels = new[] { new MeshData(model.Fine), new MeshData(model.Middle), new MeshData(model.Coarse) };
            Collider = MeshData.Of(model.Collider);
            Texture = TextureData.Of(model.Texture);
        }
    }
}
