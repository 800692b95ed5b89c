package dev.hotpart.junit;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stands for a client that need not exist until it is first called. {@code CallStack} knows this class by name. */
record ForwardingClient(Supplier<Object> client) implements InvocationHandler {
    static Object of(Class<?> type, Supplier<Object> client) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new ForwardingClient(client));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (method.getName().equals("equals") && arguments != null && arguments[0] == proxy) {
            return true;
        }
        try {
            return method.invoke(client.get(), arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
