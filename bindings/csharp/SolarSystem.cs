using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Nebula
{
    /// <summary>For one thread at a time; give others a copy. nebula.h explains each function.</summary>
    public sealed class SolarSystem : IDisposable
    {
        public const int NoBody = -1;

        static readonly Native.Listener Relay = Tell;

        readonly SystemHandle handle;
        readonly Queue<SystemEvent> unheard = new Queue<SystemEvent>();
        GCHandle advancing;
        Exception thrown;

        SolarSystem(SystemHandle own, string notices) { handle = own; Notices = notices; }

        /// <summary>What there was to say when it was opened; usually nothing.</summary>
        public string Notices { get; }

        /// <summary>While this has handlers, AdvanceTo calls them in place of keeping events to be polled.</summary>
        public event Action<SystemEvent> Happened;

        public double Time => Native.nebula_system_time(handle);
        public int BodyCount => (int)Native.nebula_system_body_count(handle);

        public static SolarSystem Open(string path, string[] settings = null, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_system_open(call.Text(path), call.Texts(settings), out var made, call.Pointer));
                return new SolarSystem(made, call.Message);
            }
        }

        public static SolarSystem Read(string text, string path = null, string[] settings = null, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_system_read(
                    call.Text(text), call.Text(path), call.Texts(settings), out var made, call.Pointer));
                return new SolarSystem(made, call.Message);
            }
        }

        public static SolarSystem Make(long seed, string[] settings = null, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_system_make(seed, call.Texts(settings), out var made, call.Pointer));
                return new SolarSystem(made, call.Message);
            }
        }

        public static SolarSystem Load(string saved, string path = null)
        {
            using (var call = new Call())
            {
                call.Check(Native.nebula_system_load(call.Text(saved), call.Text(path), out var made, call.Pointer));
                return new SolarSystem(made, call.Message);
            }
        }

        public string Save()
        {
            using (var call = new Call())
            {
                call.Check(Native.nebula_system_save(handle, out var made, call.Pointer));
                return From.Owned(made, Native.nebula_text_free, (Native.List text) => From.Text(text.Items));
            }
        }

        public SolarSystem Copy()
        {
            using (var call = new Call())
            {
                call.Check(Native.nebula_system_copy(handle, out var made, call.Pointer));
                return new SolarSystem(made, Notices);
            }
        }

        public void Dispose() => handle.Dispose();

        public int Find(string name)
        {
            using (var call = new Call())
            {
                call.Check(Native.nebula_system_find(handle, call.Text(name), out var index, call.Pointer));
                return (int)index;
            }
        }

        public Body GetBody(int index)
        {
            using (var call = new Call())
            {
                call.Check(Native.nebula_system_body(handle, (IntPtr)index, out var body, call.Pointer));
                return new Body(body);
            }
        }

        public Ship GetShip(int index)
        {
            using (var call = new Call())
            {
                call.Check(Native.nebula_system_ship(handle, (IntPtr)index, out var ship, call.Pointer));
                return new Ship(ship);
            }
        }

        public Planet GetPlanet(int index, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_system_planet(handle, (IntPtr)index, out var planet, call.Pointer));
                return new Planet(planet);
            }
        }

        public int AddBody(string name, string[] settings, Planet planet = null)
        {
            using (var call = new Call())
            {
                call.Check(Native.nebula_system_add_body(
                    handle, call.Text(name), call.Texts(settings), planet?.Handle ?? new PlanetHandle(), out var index,
                    call.Pointer));
                return (int)index;
            }
        }

        public void SetBody(int index, params string[] settings)
        {
            using (var call = new Call())
                call.Check(Native.nebula_system_set_body(handle, (IntPtr)index, call.Texts(settings), call.Pointer));
        }

        public void MoveBody(int index, Vector position, Vector velocity)
        {
            using (var call = new Call())
                call.Check(Native.nebula_system_move_body(handle, (IntPtr)index, ref position, ref velocity, call.Pointer));
        }

        public void RemoveBody(int index)
        {
            using (var call = new Call())
                call.Check(Native.nebula_system_remove_body(handle, (IntPtr)index, call.Pointer));
        }

        public void SetThrottle(int ship, Vector acceleration, Frame frame = Frame.World)
        {
            using (var call = new Call())
                call.Check(Native.nebula_system_set_throttle(handle, (IntPtr)ship, ref acceleration, frame, call.Pointer));
        }

        public void TurnShip(int ship, Rotation rotation)
        {
            using (var call = new Call())
                call.Check(Native.nebula_system_turn_ship(handle, (IntPtr)ship, ref rotation, call.Pointer));
        }

        public void CancelManeuver(ulong id)
        {
            using (var call = new Call())
                call.Check(Native.nebula_system_cancel_maneuver(handle, id, call.Pointer));
        }

        public void WatchOrbits(bool on = true)
        {
            using (var call = new Call())
                call.Check(Native.nebula_system_watch_orbits(handle, on ? 1 : 0, call.Pointer));
        }

        public Prediction Predict(double span, int reference = NoBody, Options options = null)
        {
            using (var call = new Call(options))
            {
                call.Check(Native.nebula_system_predict(handle, span, (IntPtr)reference, out var made, call.Pointer));
                return From.Owned(made, Native.nebula_prediction_free, (Native.Prediction own) => new Prediction(own));
            }
        }

        /// <summary>Returns its id.</summary>
        public ulong AddManeuver(Maneuver maneuver)
        {
            using (var call = new Call())
            {
                Native.Maneuver given = maneuver.ToNative(call);
                call.Check(Native.nebula_system_add_maneuver(handle, ref given, call.Pointer));
            }
            Maneuver[] plan = GetPlan(Find(maneuver.Ship));
            return plan[plan.Length - 1].Id;
        }

        public Maneuver[] GetPlan(int ship)
        {
            var plan = new Maneuver[GetShip(ship).ManeuverCount];
            using (var call = new Call())
            {
                for (int i = 0; i < plan.Length; ++i)
                {
                    call.Check(Native.nebula_system_maneuver(handle, (IntPtr)ship, (IntPtr)i, out var one, call.Pointer));
                    plan[i] = new Maneuver(one);
                }
            }
            return plan;
        }

        /// <summary>The oldest event that the clock has passed, or null.</summary>
        public SystemEvent Poll()
        {
            if (unheard.Count > 0) return unheard.Dequeue();
            return Native.nebula_system_poll(handle, out var happened) != 0 ? new SystemEvent(happened) : null;
        }

        [Native.MonoPInvokeCallback(typeof(Native.Listener))]
        static void Tell(IntPtr system, ref Native.Event happened, IntPtr user)
        {
            var own = (SolarSystem)GCHandle.FromIntPtr(user).Target;
            try
            {
                if (own.thrown == null && own.Happened != null) own.Happened(new SystemEvent(happened));
                else own.unheard.Enqueue(new SystemEvent(happened));
            }
            catch (Exception error)
            {
                own.thrown = error;
            }
        }

        /// <summary>What a handler throws comes out of here, once the clock has got there.</summary>
        public void AdvanceTo(double time, Options options = null)
        {
            if (advancing.IsAllocated) throw new InvalidOperationException("a handler cannot advance its system");
            advancing = GCHandle.Alloc(this);
            thrown = null;
            try
            {
                using (var call = new Call(options))
                {
                    call.Check(Native.nebula_system_listen(
                        handle, Happened != null ? Relay : null, GCHandle.ToIntPtr(advancing), call.Pointer));
                    call.Check(Native.nebula_system_advance(handle, time, call.Pointer));
                }
            }
            finally
            {
                advancing.Free();
            }
            if (thrown != null) ExceptionDispatchInfo.Capture(thrown).Throw();
        }
    }

    public sealed class Body
    {
        readonly Native.Body own;

        internal Body(Native.Body body) { own = body; Name = From.Text(body.Name); }

        public string Name { get; }
        public bool IsAlive => own.Alive != 0;
        public double Mass => own.Mass;
        public double Gm => own.Gm;
        public double Radius => own.Radius;
        public Vector Position => own.Position;
        public Vector Velocity => own.Velocity;
        public Rotation Rotation => own.Rotation;
        public BodyKind Kind => own.Kind;
        public bool IsSolid => own.Solid != 0;
        public Vector AngularVelocity => own.AngularVelocity;
    }

    /// <summary>Its local position and velocity are in its primary's own frame, which turns with that.</summary>
    public sealed class Ship
    {
        readonly Native.Ship own;

        internal Ship(Native.Ship ship) { own = ship; }

        public int Primary => (int)own.Primary;
        public bool IsLanded => own.Landed != 0;
        public Vector LocalPosition => own.Position;
        public Vector LocalVelocity => own.Velocity;
        public double Altitude => own.Altitude;
        public Rotation Rotation => own.Rotation;
        public Vector Throttle => own.Throttle;
        public Frame ThrottleFrame => own.ThrottleFrame;
        public double DeltaVLeft => own.DeltaVLeft;
        public int ManeuverCount => (int)own.ManeuverCount;
    }

    public sealed class Maneuver
    {
        public string Ship, RelativeTo;
        public Node At;
        public double Time, Acceleration;
        public int Orbits;
        public Burn Kind;
        public Frame Frame;

        /// <summary>A scalar is its X.</summary>
        public Vector DeltaV;

        public Maneuver() { }

        internal Maneuver(Native.Planned planned)
        {
            Native.Maneuver own = planned.Maneuver;
            Id = planned.Id;
            Ship = From.Text(own.Ship);
            RelativeTo = From.Text(own.RelativeTo);
            At = own.At;
            Time = own.Time;
            Acceleration = own.Acceleration;
            Orbits = own.Orbits;
            Kind = own.Kind;
            Frame = own.Frame;
            DeltaV = own.DeltaV;
        }

        /// <summary>0 unless it comes from GetPlan.</summary>
        public ulong Id { get; }

        internal Native.Maneuver ToNative(Call call) => new Native.Maneuver
        {
            Ship = call.Text(Ship), RelativeTo = call.Text(RelativeTo), At = At, Time = Time,
            Acceleration = Acceleration, Orbits = Orbits, Kind = Kind, Frame = Frame, DeltaV = DeltaV
        };
    }

    public sealed class SystemEvent
    {
        readonly Native.Event own;

        internal SystemEvent(Native.Event happened) { own = happened; Reason = From.Text(happened.Reason); }

        public double Time => own.Time;
        public EventKind Kind => own.Kind;
        public int Body => (int)own.Body;
        public int Other => (int)own.Other;
        public double Distance => own.Distance;
        public Vector Position => own.Position;
        public string Reason { get; }
        public double Speed => own.Speed;
        public ulong Maneuver => own.Maneuver;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct PathPoint
    {
        public double Time;
        public Vector Position, Velocity;
    }

    public sealed class Prediction
    {
        /// <summary>One for each body.</summary>
        public readonly PathPoint[][] Paths;
        public readonly SystemEvent[] Events;

        internal Prediction(Native.Prediction own)
        {
            Paths = From.List(own.Paths, (Native.List path) => From.List(path, (PathPoint point) => point));
            Events = From.List(own.Events, (Native.Event happened) => new SystemEvent(happened));
        }
    }
}
