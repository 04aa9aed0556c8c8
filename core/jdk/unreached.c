// Functions that libjava is linked against, and so must exist, but that it never comes to call.

#include "core/jdk/entry.h"

#define UNREACHED(name)                                                   \
    EXPORTED(void JVM_##name(void)) {                                     \
        fatal("JVM_" #name " was called, which Cupper does not provide"); \
    }

// The natives that it binds to these are builtins or intrinsics, which go first.
UNREACHED(ArrayCopy)
UNREACHED(CallStackWalk)
UNREACHED(CurrentCarrierThread)
UNREACHED(CurrentThread)
UNREACHED(CurrentTimeMillis)
UNREACHED(EnsureMaterializedForStackWalk_func)
UNREACHED(FillInStackTrace)
UNREACHED(GetArrayLength)
UNREACHED(GetCallerClass)
UNREACHED(GetClassAccessFlags)
UNREACHED(GetClassModifiers)
UNREACHED(GetStackAccessControlContext)
UNREACHED(HoldsLock)
UNREACHED(IHashCode)
UNREACHED(InternString)
UNREACHED(InvokeMethod)
UNREACHED(IsArrayClass)
UNREACHED(IsHiddenClass)
UNREACHED(IsInterface)
UNREACHED(IsPrimitiveClass)
UNREACHED(MoreStackWalk)
UNREACHED(NanoTime)
UNREACHED(NewArray)
UNREACHED(NewInstanceFromConstructor)
UNREACHED(NewMultiArray)
UNREACHED(PhantomReferenceRefersTo)
UNREACHED(ReferenceClear)
UNREACHED(ReferenceRefersTo)
UNREACHED(ScopedValueCache)
UNREACHED(SetScopedValueCache)

// These serve class data sharing and continuations, which the library has been told are absent.
UNREACHED(DefineArchivedModules)
UNREACHED(LogLambdaFormInvoker)
UNREACHED(LookupLambdaProxyClassFromArchive)
UNREACHED(RegisterLambdaProxyClassForArchiving)
UNREACHED(SetCurrentThread)
UNREACHED(SetStackWalkContinuation)
UNREACHED(VirtualThreadDisableSuspend)
UNREACHED(VirtualThreadEnd)
UNREACHED(VirtualThreadHideFrames)
UNREACHED(VirtualThreadMount)
UNREACHED(VirtualThreadPinnedEvent)
UNREACHED(VirtualThreadStart)
UNREACHED(VirtualThreadUnmount)
