using System;
using System.Globalization;
using System.Text;

namespace Hullwright;

/// <summary>Reads a reply, which is in postcard's format.</summary>
internal struct Reader(byte[] bytes)
{
    // Events repeat a few ids endlessly, and a string for each would keep the collector busy.
    private static readonly string?[] Recent = new string?[1024];

    private int _at;

    internal static HullwrightException Damaged() => new("the reply is not of this version of Hullwright");

    internal byte Byte() => bytes[_at++];

    internal sbyte SignedByte() => (sbyte)Byte();

    internal bool Bool() => Byte() != 0;

    internal ulong Unsigned()
    {
        ulong value = 0;
        for (var shift = 0; ; shift += 7)
        {
            var next = Byte();
            value |= (ulong)(next & 0x7F) << shift;
            if (next < 0x80) return value;
        }
    }

    internal long Signed()
    {
        var folded = Unsigned();
        return (long)(folded >> 1) ^ -(long)(folded & 1);
    }

    internal float Float() => BitConverter.ToSingle(bytes, Skip(4));

    internal double Double() => BitConverter.ToDouble(bytes, Skip(8));

    internal double Fixed(int parts) => (double)Signed() / parts;

    internal byte[] Bytes()
    {
        var all = Array<byte>();
        Buffer.BlockCopy(bytes, Skip(all.Length), all, 0, all.Length);
        return all;
    }

    internal T[] Array<T>() => Unsigned() is var length and > 0 ? new T[length] : [];

    internal string Text()
    {
        var length = (int)Unsigned();
        var start = Skip(length);
        if (length > 64) return Encoding.UTF8.GetString(bytes, start, length);
        uint hash = 0;
        for (var n = start; n < _at; n++) hash = hash * 31 + bytes[n];
        ref var slot = ref Recent[hash % Recent.Length];
        return slot is { } known && known.Length == length && IsAt(known, start)
            ? known
            : slot = Encoding.UTF8.GetString(bytes, start, length);
    }

    internal string Hash() => Unsigned().ToString("x16", CultureInfo.InvariantCulture);

    internal EntityId Entity() => new(Unsigned() | Unsigned() << 32);

    internal Tile Tile() => new(Grid: (ushort)Unsigned(), Deck: (short)Signed(), X: (int)Signed(), Y: (int)Signed());

    internal Position Position()
    {
        var raw = Tile();
        return new((raw.X - 500.0) / 1000, (raw.Y - 500.0) / 1000, raw.Deck, raw.Grid);
    }

    private readonly bool IsAt(string ascii, int start)
    {
        for (var n = 0; n < ascii.Length; n++)
        {
            if (ascii[n] != bytes[start + n] || ascii[n] >= 0x80) return false;
        }
        return true;
    }

    private int Skip(int length) => (_at += length) - length;
}
