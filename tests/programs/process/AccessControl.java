// Where the JDK lets a program install a security manager, it judges by the domains on the stack.
package process;

import static support.Report.attemptKind;
import static support.Report.outcome;
import static support.Report.show;

import java.security.AccessControlContext;
import java.security.AccessController;
import java.security.Permission;
import java.security.Permissions;
import java.security.Policy;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.security.Security;
import java.util.function.Supplier;
import support.ClassBuilder;
import support.Loader;
import support.Threads;

@SuppressWarnings("removal")
public class AccessControl {
    static final ProtectionDomain POWERLESS = new ProtectionDomain(null, new Permissions());

    /** Defines classes without any permission, and delegates straight to the boot loader. */
    static class Sandbox extends ClassLoader {
        Sandbox() {
            super(null);
        }

        Class<?> define(ClassBuilder builder) {
            byte[] bytes = builder.toBytes();
            return defineClass(null, bytes, 0, bytes.length, POWERLESS);
        }
    }

    static Object sandboxed(String code, Supplier<Object> callback) throws Throwable {
        Class<?> guest = new Sandbox().define(new ClassBuilder("public Guest")
                .method("public static run(Ljava/util/function/Supplier;)Ljava/lang/Object;",
                        code + ", areturn"));
        return Loader.invoke(Loader.method(guest, "run"), callback);
    }

    static Object calledByGuest(Supplier<Object> callback) throws Throwable {
        return sandboxed("aload_0, invokeinterface java/util/function/Supplier.get()Ljava/lang/Object; 1",
                callback);
    }

    static Object guarded() {
        return System.getProperty("user.dir") != null;
    }

    public static void main(String[] args) throws Throwable {
        Object installed = outcome(() -> {
            Policy standard = Policy.getPolicy();
            ProtectionDomain own = AccessControl.class.getProtectionDomain();
            Policy.setPolicy(new Policy() {
                @Override
                public boolean implies(ProtectionDomain domain, Permission permission) {
                    return domain == own || standard.implies(domain, permission);
                }
            });
            System.setSecurityManager(new SecurityManager());
            return true;
        });
        show("installed", installed == Boolean.TRUE);
        if (installed != Boolean.TRUE) return;
        PrivilegedAction<Object> action = AccessControl::guarded;
        attemptKind("trusted code alone", () -> guarded());
        attemptKind("below a guest", () -> calledByGuest(AccessControl::guarded));
        attemptKind("privileged", () -> calledByGuest(() -> AccessController.doPrivileged(action)));
        AccessControlContext guests = (AccessControlContext) calledByGuest(AccessController::getContext);
        attemptKind("in a guest's context", () -> AccessController.doPrivileged(action, guests));
        Thread heir = (Thread) calledByGuest(
                () -> Threads.create("heir", 0, () -> attemptKind("in a guest's thread", () -> guarded())));
        heir.start();
        heir.join();
        attemptKind("a closed package, from within", () -> Security.getProvider("XMLDSig").getName());
        attemptKind("an open package", () -> sandboxed("ldc class=java/util/List", null));
        attemptKind("a closed package", () -> sandboxed("ldc class=sun/misc/Unsafe", null));
        attemptKind("a closed package by name", () -> sandboxed("ldc 'sun.misc.Unsafe', "
                + "invokestatic java/lang/Class.forName(Ljava/lang/String;)Ljava/lang/Class;", null));
    }
}
