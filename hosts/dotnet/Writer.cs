using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Hullwright;

/// <summary>Writes a call in postcard's format.</summary>
internal sealed class Writer
{
    private static readonly UTF8Encoding Strict = new(false, throwOnInvalidBytes: true);

    private readonly List<byte> _bytes = [];

    internal byte[] Written => _bytes.ToArray();

    internal static ArgumentException Null(string what) => new($"a call holds null where it needs a {what}");

    internal static T NotNull<T>(T? value) where T : class => value ?? throw Null(typeof(T).Name);

    internal void Byte(byte value) => _bytes.Add(value);

    internal void SignedByte(sbyte value) => Byte((byte)value);

    internal void Bool(bool value) => Byte(value ? (byte)1 : (byte)0);

    internal void Unsigned(ulong value)
    {
        for (; value >= 0x80; value >>= 7) Byte((byte)(value | 0x80));
        Byte((byte)value);
    }

    internal void Signed(long value) => Unsigned((ulong)(value << 1 ^ value >> 63));

    internal void Float(float value) => _bytes.AddRange(BitConverter.GetBytes(value));

    internal void Double(double value) => _bytes.AddRange(BitConverter.GetBytes(value));

    internal void Fixed(double value, int parts) => Signed(checked((long)Round(value * parts)));

    internal void Count<T>(T all) where T : class, ICollection => Unsigned((ulong)NotNull(all).Count);

    internal void Bytes(byte[] value)
    {
        Count(value);
        _bytes.AddRange(value);
    }

    internal void Text(string value) => Bytes(Strict.GetBytes(NotNull(value)));

    internal void Hash(string value) => Unsigned(ulong.Parse(value, NumberStyles.HexNumber, CultureInfo.InvariantCulture));

    internal void Entity(EntityId entity)
    {
        if ((uint)entity.Value == 0) throw new ArgumentException("a call holds an EntityId that no world gave out");
        Unsigned((uint)entity.Value);
        Unsigned(entity.Value >> 32);
    }

    internal void Tile(Tile tile)
    {
        Unsigned(tile.Grid);
        Signed(tile.Deck);
        Signed(tile.X);
        Signed(tile.Y);
    }

    internal void Position(Position at) =>
        Tile(checked(new Tile((int)Round((at.X + 0.5) * 1000), (int)Round((at.Y + 0.5) * 1000), at.Deck, at.Grid)));

    // As in every other host, so that all get the same hash.
    private static double Round(double value) => Math.Round(value, MidpointRounding.AwayFromZero);
}
