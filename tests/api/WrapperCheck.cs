// Uses every part of the C# wrapper, and prints what csharp_test.cpp compares with the C++ API.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using Nebula;

static class WrapperCheck
{
    static void Say(string name, params object[] values) =>
        Console.WriteLine(name + "=" + string.Join(" ", values.Select(value =>
            value is double number ? BitConverter.DoubleToInt64Bits(number).ToString("x") : value.ToString())));

    static string Refusal(Action work)
    {
        try
        {
            work();
        }
        catch (Exception error)
        {
            return (error as NebulaException)?.Status + ":" + error.Message;
        }
        return "none";
    }

    static void CheckPlanet()
    {
        using (var planet = Planet.Open("\u661f \u00e9.toml", new[] { "planet.name=Zo\u00eb" }))
        {
            var up = new Vector(1, 2, 3);
            Place place = planet.PlaceAt(up);
            Say("planet", planet.Name, planet.Highest, planet.Height(up), planet.Sample(new[] { up }).Ground[0]);
            Say("place", place.Biome, place.Slope, (double)place.Precipitations[11], (int)place.Water);
            Say("ray", planet.Raycast(up * 999, up * -1).Position.Z, planet.Raycast(up * 999, up) == null);
            Say("patch", (double)planet.BuildMesh(5, new Patch { Face = 2, Level = 1, Row = 1 }).Positions[70]);
            Instance last = planet.PropsNear(up, 1e9).Last();
            Say("props", planet.Props().Length, last.Mesh, last.Position.Y, last.Id, last.Model,
                planet.GetModel(last.Model).Levels[2].Triangles.Length);

            using (var stream = new TerrainStream(planet, new StreamOptions { TextureSize = 8, Threads = 1 }))
            {
                Dictionary<ulong, Piece> held = stream.Update(up.Unit * planet.Highest, true).Added.ToDictionary(p => p.Id);
                Say("stream", held.Count, held.Values.Sum(p => p.Props.Length),
                    held.Values.Sum(p => p.Colors?.Texels.Sum(texel => texel) ?? 0));
                Changes away = stream.Update(up * 1e6, true);
                Say("away", away.Dropped.All(held.Remove), held.Count + away.Added.Length);
            }

            // Unity takes clockwise for the outside, in left-handed axes: the same cross product points out.
            MeshData mesh = planet.BuildMesh(3);
            mesh.Swap();
            Vector[] c = mesh.Triangles.Take(3)
                .Select(i => new Vector(mesh.Positions[3 * i], mesh.Positions[3 * i + 1], mesh.Positions[3 * i + 2])).ToArray();
            Say("swapped", Vector.Dot(Vector.Cross(c[1] - c[0], c[2] - c[0]), c[0]) > 0,
                (last.Rotation.Swapped() * up.Swapped() - (last.Rotation * up).Swapped()).Length < 1e-9);
        }
        Say("mistake", Refusal(() => Planet.Read("[planet]\nradius = -1")).Split(':')[0],
            Refusal(() => Planet.Make("tectonic", 1, null, new Options { Progress = done => false })).Split(':')[0]);
    }

    static void CheckSystem()
    {
        using (var system = SolarSystem.Read("[system]\n[[body]]\nname = 'Ball'\nradius = 100\nsurface_gravity = 4"))
        {
            int ship = system.AddBody("\u00c9clair", new[] { "kind=ship", "landing_speed=9", "position=" + new Vector(110.5, 0, 0) });
            system.AddManeuver(new Maneuver { Ship = "\u00c9clair", Time = 1, Kind = Burn.Vector, DeltaV = new Vector(0, 0.5, 0) });
            system.AddManeuver(new Maneuver { Ship = "\u00c9clair", Time = 50, Frame = Frame.Orbit });
            Say("plan", system.GetPlan(ship)[1].Time, system.GetPlan(ship)[1].Frame);
            system.CancelManeuver(system.GetPlan(ship)[1].Id);
            Say("foreseen", system.Predict(9).Events.Last().Time, system.Predict(9).Paths[ship].Last().Position.Y);
            var heard = new List<object>();
            system.Happened += happened => heard.AddRange(new object[] { happened.Kind, system.Time, happened.Speed, happened.Maneuver });
            GC.Collect();
            system.AdvanceTo(9);
            Say("heard", heard.ToArray());
            using (var loaded = SolarSystem.Load(system.Save()))
            {
                loaded.SetThrottle(loaded.Find("\u00c9clair"), new Vector(0, 0, 6), Frame.Surface);
                loaded.AdvanceTo(12);
                Say("loaded", loaded.Poll().Kind, loaded.GetShip(ship).Altitude, loaded.Copy().GetBody(ship).Velocity.X);
            }
            system.Happened += happened => system.AdvanceTo(0);
            system.SetThrottle(ship, new Vector(9, 0, 0));
            Say("nested", Refusal(() => system.AdvanceTo(10)));
            system.RemoveBody(ship);
            Say("removed", system.GetBody(ship).IsAlive, system.BodyCount, SolarSystem.Make(1, new[] { "planets=1" }).GetPlanet(1).Radius);
        }
    }

    static void Main()
    {
        // Numbers must not take a decimal comma on their way.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        Say("sizes", new[]
        {
            typeof(Native.PlanetInfo), typeof(Native.Place), typeof(Native.Hit), typeof(Native.Instance),
            typeof(Native.Model), typeof(StreamOptions), typeof(Native.Piece), typeof(Native.Changes),
            typeof(Native.Body), typeof(Native.Planned), typeof(Native.Ship), typeof(Native.Event)
        }.Select(type => (object)Marshal.SizeOf(type)).ToArray());
        CheckPlanet();
        CheckSystem();
    }
}
