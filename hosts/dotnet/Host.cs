using System;
using System.Runtime.InteropServices;

namespace Hullwright;

/// <summary>A call that was not carried out.</summary>
public sealed class HullwrightException(string message, Failure? failure = null) : Exception(message)
{
    /// <summary>The reason as data, if it was the call that was at fault.</summary>
    public Failure? Failure { get; } = failure;
}

/// <summary>
/// One handle of the native library, which takes any <see cref="Call"/>. It frees itself if it is not disposed.
/// Calls from several threads take turns.
/// </summary>
public class Host : IDisposable
{
    private const string Library = "hullwright_c";

    private readonly object _turn = new();
    private readonly ulong _handle;
    private byte[] _reply = [];
    private bool _isClosed;

    /// <summary>Opens a handle, which has no content yet.</summary>
    public Host()
    {
        if (hullwright_fingerprint() != Wire.Fingerprint)
        {
            throw new HullwrightException("Hullwright.dll and the native library are of different versions");
        }
        _handle = hullwright_open();
    }

    /// <summary>Closes the handle.</summary>
    ~Host() => Close();

    /// <summary>Closes the handle.</summary>
    public void Dispose()
    {
        lock (_turn) Close();
        GC.SuppressFinalize(this);
    }

    /// <summary>Makes a call. If it is not carried out, the reply is a <see cref="FailedReply"/>.</summary>
    public Reply Send(Call call)
    {
        var writer = new Writer();
        Wire.WriteCall(writer, call);
        var bytes = writer.Written;
        lock (_turn)
        {
            if (_isClosed) throw new ObjectDisposedException(GetType().Name);
            if (hullwright_call_bytes(_handle, bytes, (nuint)bytes.Length, out var start, out var length) != 0)
            {
                throw new HullwrightException(Marshal.PtrToStringAnsi(hullwright_error()));
            }
            if ((nuint)_reply.Length < length) _reply = new byte[length + length / 2];
            Marshal.Copy(start, _reply, 0, (int)length);
            // The bytes belong to the handle, which the finalizer would close.
            GC.KeepAlive(this);
            var reader = new Reader(_reply);
            return Wire.ReadReply(ref reader);
        }
    }

    /// <summary>Makes a call whose reply is a <typeparamref name="T"/>.</summary>
    /// <exception cref="HullwrightException">It was not carried out.</exception>
    public T Send<T>(Call call) where T : Reply => Send(call) switch
    {
        T reply => reply,
        FailedReply failed => throw new HullwrightException(failed.Failure.Message, failed.Failure),
        var other => throw new HullwrightException($"the reply is a {other.GetType().Name}, not a {typeof(T).Name}"),
    };

    private void Close()
    {
        if (!_isClosed && _handle != 0) _ = hullwright_close(_handle);
        _isClosed = true;
    }

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    private static extern ulong hullwright_fingerprint();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    private static extern ulong hullwright_open();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    private static extern int hullwright_close(ulong handle);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    private static extern IntPtr hullwright_error();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    private static extern int hullwright_call_bytes(ulong handle, byte[] call, nuint length, out IntPtr reply, out nuint replyLength);
}
