// What every call into the library needs: text in UTF-8, progress, and errors as exceptions.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Nebula
{
    public sealed class NebulaException : Exception
    {
        internal NebulaException(Status status, string message) : base(message) { Status = status; }
        public Status Status { get; }
    }

    /// <summary>For long work.</summary>
    public sealed class Options
    {
        /// <summary>The most to use; 0 is one for each core.</summary>
        public int Threads;

        /// <summary>Gets the share done, and returns false to cancel.</summary>
        public Func<double, bool> Progress;
    }

    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    internal sealed class PlanetHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.nebula_planet_free(handle); return true; }
    }

    internal sealed class StreamHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.nebula_stream_free(handle); return true; }
    }

    internal sealed class SystemHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.nebula_system_free(handle); return true; }
    }

    /// <summary>One nebula_call, and the memory of its arguments.</summary>
    internal sealed class Call : IDisposable
    {
        static readonly Native.Progress Relay = Report;
        static readonly int HeadSize = Marshal.SizeOf<Native.CallHead>();

        readonly List<IntPtr> blocks = new List<IntPtr>();
        readonly Func<double, bool> progress;
        GCHandle self;
        Exception thrown;

        public Call(Options options = null)
        {
            var head = new Native.CallHead { Threads = options?.Threads ?? 0 };
            progress = options?.Progress;
            if (progress != null)
            {
                self = GCHandle.Alloc(this);
                head.Progress = Marshal.GetFunctionPointerForDelegate(Relay);
                head.User = GCHandle.ToIntPtr(self);
            }
            Pointer = Reserve(HeadSize + 1024 + 4 * IntPtr.Size);
            Marshal.StructureToPtr(head, Pointer, false);
            for (int i = 0; i < 4; ++i) Marshal.WriteIntPtr(Pointer, HeadSize + 1024 + i * IntPtr.Size, IntPtr.Zero);
        }

        public IntPtr Pointer { get; }

        /// <summary>After a call that went well, its notices.</summary>
        public string Message => From.Text(Pointer + HeadSize);

        [Native.MonoPInvokeCallback(typeof(Native.Progress))]
        static int Report(double done, IntPtr user)
        {
            var call = (Call)GCHandle.FromIntPtr(user).Target;
            try
            {
                return call.progress(done) ? 0 : 1;
            }
            catch (Exception error)
            {
                call.thrown = error;
                return 1;
            }
        }

        public void Check(Status status)
        {
            if (thrown != null) ExceptionDispatchInfo.Capture(thrown).Throw();
            if (status != Status.Ok) throw new NebulaException(status, Message);
        }

        public IntPtr Reserve(int bytes)
        {
            blocks.Add(Marshal.AllocHGlobal(bytes));
            return blocks[blocks.Count - 1];
        }

        public IntPtr Text(string text)
        {
            if (text == null) return IntPtr.Zero;
            byte[] bytes = Encoding.UTF8.GetBytes(text + "\0");
            IntPtr block = Reserve(bytes.Length);
            Marshal.Copy(bytes, 0, block, bytes.Length);
            return block;
        }

        public IntPtr Texts(string[] texts)
        {
            if (texts == null) return IntPtr.Zero;
            IntPtr block = Reserve((texts.Length + 1) * IntPtr.Size);
            for (int i = 0; i <= texts.Length; ++i)
                Marshal.WriteIntPtr(block, i * IntPtr.Size, i < texts.Length ? Text(texts[i] ?? "") : IntPtr.Zero);
            return block;
        }

        public void Dispose()
        {
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
            if (self.IsAllocated) self.Free();
        }
    }

    /// <summary>Copies out of the library's memory.</summary>
    internal static class From
    {
        public static string Text(IntPtr text)
        {
            if (text == IntPtr.Zero) return null;
            int size = 0;
            while (Marshal.ReadByte(text, size) != 0) ++size;
            return Encoding.UTF8.GetString(Bytes(text, size));
        }

        public static byte[] Bytes(IntPtr items, int count)
        {
            var copy = new byte[count];
            if (count > 0) Marshal.Copy(items, copy, 0, count);
            return copy;
        }

        public static float[] Floats(IntPtr items, int count)
        {
            var copy = new float[count];
            if (count > 0) Marshal.Copy(items, copy, 0, count);
            return copy;
        }

        public static Made[] List<Item, Made>(Native.List list, Func<Item, Made> make)
        {
            var made = new Made[(int)list.Count];
            int size = Marshal.SizeOf<Item>();
            for (int i = 0; i < made.Length; ++i) made[i] = make(Marshal.PtrToStructure<Item>(list.Items + i * size));
            return made;
        }

        public static Made Owned<Item, Made>(IntPtr owned, Action<IntPtr> free, Func<Item, Made> make)
        {
            try
            {
                return make(Marshal.PtrToStructure<Item>(owned));
            }
            finally
            {
                free(owned);
            }
        }
    }
}
