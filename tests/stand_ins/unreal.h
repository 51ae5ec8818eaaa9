// Stands in for the little of Unreal that docs/engines.md uses, and for the sample's own header.

#include <camkit_host.h>

using uint8 = unsigned char;
using TCHAR = char16_t;
const TCHAR *UTF8_TO_TCHAR(const char *text);

template <typename T> struct TArray {
    T *GetData();
    int Num() const;
};

struct FString {
    const TCHAR *operator*() const;
    FString operator/(const TCHAR *part) const;
};

struct FPaths {
    static FString ProjectContentDir();
};

struct FFileHelper {
    static bool LoadFileToArray(TArray<uint8> &Result, const TCHAR *Filename, unsigned Flags = 0);
};

struct FMath {
    static double Tan(double), Atan(double), DegreesToRadians(double), RadiansToDegrees(double);
};

struct FVector {
    double X, Y, Z;
    FVector();
    FVector(double X, double Y, double Z);
    double operator[](int Index) const;
};

struct FRotator {};

struct FQuat {
    double X, Y, Z, W;
    static const FQuat Identity;
    FQuat(double X, double Y, double Z, double W);
    FRotator Rotator() const;
};

struct AActor;
enum ECollisionChannel { ECC_Camera };

struct FHitResult {
    float Distance;
    FVector Normal;
};

struct FCollisionShape {
    static FCollisionShape MakeSphere(float SphereRadius);
};

struct FCollisionQueryParams {
    void AddIgnoredActor(const AActor *InIgnoreActor);
};

struct UWorld {
    bool SweepSingleByChannel(FHitResult &OutHit, const FVector &Start, const FVector &End, const FQuat &Rot,
                              ECollisionChannel TraceChannel, const FCollisionShape &CollisionShape,
                              const FCollisionQueryParams &Params) const;
};

namespace EEndPlayReason {
enum Type { Destroyed };
}

struct AActor {
    UWorld *GetWorld() const;
    FVector GetActorLocation() const;
    FQuat GetActorQuat() const;
    virtual void BeginPlay();
    virtual void EndPlay(const EEndPlayReason::Type EndPlayReason);
};

struct FMinimalViewInfo {
    FVector Location;
    FRotator Rotation;
    float FOV;
};

struct FTViewTarget {
    AActor *Target;
    FMinimalViewInfo POV;
};

struct APlayerCameraManager : AActor {
    void SetGameCameraCutThisFrame();
    virtual void UpdateViewTarget(FTViewTarget &OutVT, float DeltaTime);
};

struct ACamkitCameraManager : APlayerCameraManager {
    using Super = APlayerCameraManager;
    CamkitHost Host;
    void BeginPlay() override;
    void EndPlay(const EEndPlayReason::Type Reason) override;
    void UpdateViewTarget(FTViewTarget &Out, float DeltaTime) override;
};
