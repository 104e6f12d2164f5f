using System;

namespace Hullwright;

/// <summary>Names one entity of one world, across saves.</summary>
public readonly record struct EntityId(ulong Value);

/// <summary>One cell of a grid. East is +x and north is +y.</summary>
public readonly record struct Tile(int X, int Y, short Deck = 0, ushort Grid = 0)
{
    /// <summary>The middle of the tile.</summary>
    public static implicit operator Position(Tile tile) => new(tile.X, tile.Y, tile.Deck, tile.Grid);

    /// <summary>On the floor, in the middle of the tile.</summary>
    public static implicit operator Place(Tile tile) => new FloorPlace(tile);
}

/// <summary>A point, in tiles. Whole numbers are the middles of tiles.</summary>
public readonly record struct Position(double X, double Y, short Deck = 0, ushort Grid = 0)
{
    /// <summary>The tile that the point is on.</summary>
    public Tile ToTile() => new((int)Math.Floor(X + 0.5), (int)Math.Floor(Y + 0.5), Deck, Grid);

    /// <summary>On the floor at the point.</summary>
    public static implicit operator Place(Position position) => new FloorPlace(position);
}
