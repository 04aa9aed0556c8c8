// The VM boots, passes arguments to main and prints.
// Arguments: one -two 3
package bytecode;

public class HelloWorld {
    public static void main(String[] args) {
        System.out.println("Hello, world");
        for (String argument : args) System.out.println(argument);
    }
}
