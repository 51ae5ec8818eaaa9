// Stands in for the little of Unity that docs/engines.md uses.

namespace UnityEngine
{
    public class Object { }

    public class Component : Object
    {
        public Transform transform => throw null;
    }

    public class MonoBehaviour : Component { }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) { }
    }

    public class Camera : Component
    {
        public float fieldOfView { get; set; }
    }

    public class TextAsset : Object
    {
        public byte[] bytes => throw null;
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => throw null;
        public Vector3 normalized => throw null;
        public float magnitude => throw null;
        public static Vector3 operator -(Vector3 a, Vector3 b) => throw null;
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) => throw null;
    }

    public struct LayerMask
    {
        public static implicit operator int(LayerMask mask) => throw null;
    }

    public struct RaycastHit
    {
        public float distance { get; set; }
        public Vector3 normal { get; set; }
    }

    public class Physics
    {
        public static bool SphereCast(Vector3 origin, float radius, Vector3 direction, out RaycastHit hitInfo, float maxDistance, int layerMask) => throw null;
    }

    public class Resources
    {
        public static T Load<T>(string path) where T : Object => throw null;
    }

    public class Screen
    {
        public static int width => throw null;
        public static int height => throw null;
    }

    public class Time
    {
        public static float deltaTime => throw null;
        public static float unscaledDeltaTime => throw null;
    }
}
