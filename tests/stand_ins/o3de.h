// Stands in for the little of O3DE that docs/engines.md uses, and for the sample's own header.

#include <camkit_host.h>
#include <string>

namespace AZStd {
using std::string;
}

namespace AZ {
struct EntityId {};
struct ScriptTimePoint {};

template <typename Value> struct Outcome {
    bool IsSuccess() const;
    const Value &GetValue() const;
};

namespace Utils {
template <typename Container> Outcome<Container> ReadFile(const char *filePath);
}

struct Vector3 {
    Vector3(float x, float y, float z);
    static Vector3 CreateZero();
    float GetX() const, GetY() const, GetZ() const;
};

struct Quaternion {
    Quaternion(float x, float y, float z, float w);
};

struct Transform {
    static Transform CreateFromQuaternionAndTranslation(const Quaternion &q, const Vector3 &p);
};

template <typename Interface> struct EBus {
    using Events = Interface;

    struct Handler : Interface {
        void BusConnect(), BusDisconnect();
    };

    template <typename Function, typename... Arguments> static void Event(EntityId, Function call, Arguments... arguments) {
        (Interface().*call)(arguments...);
    }

    template <typename Result, typename Function> static void EventResult(Result &result, EntityId, Function call) {
        result = (Interface().*call)();
    }
};

struct TransformInterface {
    Vector3 GetWorldTranslation();
    void SetWorldTM(const Transform &tm);
};
using TransformBus = EBus<TransformInterface>;

struct TickEvents {
    virtual void OnTick(float deltaTime, ScriptTimePoint time) = 0;
};
using TickBus = EBus<TickEvents>;

struct Component {
    EntityId GetEntityId() const;
    virtual void Activate() = 0;
    virtual void Deactivate() = 0;
};
}

namespace Camera {
struct CameraComponentRequests {
    void SetFovDegrees(float fovInDegrees);
};
using CameraRequestBus = AZ::EBus<CameraComponentRequests>;
}

struct CamkitComponent : AZ::Component, AZ::TickBus::Handler {
    CamkitHost m_host;
    AZ::EntityId m_hero;
    void Activate() override;
    void Deactivate() override;
    void OnTick(float deltaTime, AZ::ScriptTimePoint time) override;
};
