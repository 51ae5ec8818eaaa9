// Stands in for the little of Godot that docs/engines.md uses.

namespace Godot
{
    public class ExportAttribute : System.Attribute { }

    public class Node
    {
        public virtual void _EnterTree() { }
        public virtual void _ExitTree() { }
        public virtual void _Process(double delta) { }
    }

    public class Node3D : Node
    {
        public Vector3 GlobalPosition { get; set; }
        public Transform3D GlobalTransform { get; set; }
    }

    public class Camera3D : Node3D
    {
        public float Fov { get; set; }
    }

    public class FileAccess
    {
        public static bool FileExists(string path) => throw null;
        public static byte[] GetFileAsBytes(string path) => throw null;
    }

    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) => throw null;
    }

    public struct Quaternion
    {
        public Quaternion(float x, float y, float z, float w) { }
    }

    public struct Basis
    {
        public Basis(Quaternion quaternion) { }
    }

    public struct Transform3D
    {
        public Transform3D(Basis basis, Vector3 origin) { }
    }
}
