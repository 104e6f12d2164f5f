namespace System.Runtime.CompilerServices;

// Records need this, and .NET Standard lacks it.
internal static class IsExternalInit;
