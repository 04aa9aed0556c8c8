import cupper.suite.inputs.Dice;
import cupper.suite.inputs.JavaProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the inputs that are too large to keep, from fixed seeds, into the current folder. */
public final class Generate {
    private Generate() {}

    public static void main(String[] arguments) throws IOException {
        javaProject("javac", 16, text -> true);
        // Checkstyle 8 cannot parse sealed types.
        javaProject("checkstyle", 7, text -> !text.contains("sealed"));
        write("derby.sql", sql(600));
        write("hsqldb.sql", sql(3000));
        write("scanner.flex", scanner(600));
    }

    private static void write(String name, CharSequence text) throws IOException {
        Path path = Path.of(name).toAbsolutePath();
        Files.createDirectories(path.getParent());
        Files.writeString(path, text);
    }

    private static void javaProject(String folder, int packages, Predicate<String> wanted) throws IOException {
        StringBuilder list = new StringBuilder();
        for (JavaProject.Source source : JavaProject.generate(packages, 7)) {
            if (wanted.test(source.text())) {
                write(folder + "/" + source.path(), source.text());
                list.append(folder + "/" + source.path() + "\n");
            }
        }
        write(folder + ".files", list);
    }

    private static CharSequence sql(int statements) {
        Dice dice = new Dice(7);
        StringBuilder text = new StringBuilder("""
            create table shop (id int primary key, town varchar(20));
            create table sale (id int primary key, shop int references shop, amount int, note varchar(40));
            create index by_amount on sale (amount);
            """);
        for (int i = 0; i < 20; i++) {
            text.append("insert into shop values (%d, '%s');\n".formatted(i, dice.pick("Ash", "Elm", "Fir", "Oak")));
        }
        for (int i = 0; i < statements; i++) {
            text.append("insert into sale values (%d, %d, %d, '%s');\n"
                .formatted(i, dice.below(20), dice.below(1000), word(dice)));
            if (i % 20 == 19) {
                text.append("""
                    update sale set amount = amount + 1 where shop = %d;
                    select town, count(*), sum(amount), max(note) from sale join shop on sale.shop = shop.id
                        where amount > %d group by town order by town;
                    """.formatted(dice.below(20), dice.below(500)));
            }
        }
        return text;
    }

    private static CharSequence scanner(int keywords) {
        Dice dice = new Dice(7);
        return Stream.generate(() -> word(dice)).distinct().limit(keywords)
            .map(word -> "\"%s\" [0-9]* { return %d; }\n".formatted(word, word.hashCode()))
            .collect(Collectors.joining("", "%%\n%class Scanner\n%int\n%unicode\n%%\n",
                                        "[:jletter:][:jletterdigit:]* { return 1; }\n[^] { return 0; }\n"));
    }

    private static String word(Dice dice) {
        StringBuilder word = new StringBuilder();
        for (int length = dice.between(4, 12); length > 0; length--) {
            word.append((char) ('a' + dice.below(26)));
        }
        return word.toString();
    }
}
