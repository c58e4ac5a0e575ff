using System;
using System.Collections.Generic;

// A stand-in for the little of Unity that the sample and the manual use.
namespace UnityEngine
{
    public class MonoBehaviour
    {
        public bool enabled = true;
        public readonly Transform transform = new Transform();
        public static void Destroy(GameObject gone) => gone.destroyed = true;
    }

    public class GameObject
    {
        public readonly string name;
        public readonly Transform transform;
        internal bool destroyed;
        public GameObject(string name) => (this.name, transform) = (name, new Transform { owner = this });
    }

    public class Transform
    {
        public Vector3 localPosition, localEulerAngles, localScale;
        internal GameObject owner;
        internal readonly List<Transform> children = new List<Transform>();
        public void SetParent(Transform parent, bool worldPositionStays) => parent.children.Add(this);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 operator *(Vector3 v, float k) => new Vector3(v.x * k, v.y * k, v.z * k);
    }

    public static class Time { public static float deltaTime, fixedDeltaTime; }

    public static class Input
    {
        public static float GetAxisRaw(string axis) => 0;
        public static bool GetKey(string key) => key == "space";
    }

    public static class Gizmos
    {
        internal static int Drawn;
        public static void DrawWireSphere(Vector3 center, float radius) => Drawn++;
    }

    public static class Mathf { public const float Rad2Deg = 57.29578f; }

    public static class Debug
    {
        internal static readonly List<string> Errors = new List<string>();
        internal static readonly List<string> Lines = new List<string>();
        public static void Log(object message) => Lines.Add(message.ToString());
        public static void LogError(object message) => Errors.Add(message.ToString());
    }

    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
}
