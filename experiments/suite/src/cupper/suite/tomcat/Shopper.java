package cupper.suite.tomcat;

import cupper.suite.harness.Outcome;
import cupper.suite.harness.WrongOutput;
import cupper.suite.inputs.Dice;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/**
 * A minimal HTTP/1.1 client with one connection and one cookie. The JDK's clients would cost as much as the
 * server does, and differ by release. Every page fits Tomcat's buffer, so it comes with a Content-Length.
 */
final class Shopper implements AutoCloseable {
    private static final String LENGTH = "Content-Length: ";
    private static final String COOKIE = "Set-Cookie: ";

    private final Socket socket = new Socket(Proxy.NO_PROXY);
    private final BufferedReader in;
    private final int products;
    private final Dice dice;
    private String headers = "Host: localhost\r\nAccept: text/html\r\nAccept-Language: en\r\n";

    Shopper(int port, int products, int seed) throws IOException {
        this.products = products;
        dice = new Dice(seed);
        socket.connect(new InetSocketAddress(TomcatWorkload.LOOPBACK, port));
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.ISO_8859_1));
    }

    void browse(Outcome outcome) throws IOException {
        String query = "id=" + dice.skewed(products);
        String request = dice.percent(25)
            ? "POST /shop/cart HTTP/1.1\r\n" + headers + "Content-Type: application/x-www-form-urlencoded\r\n"
                + LENGTH + query.length() + "\r\n\r\n" + query
            : "GET /shop/" + dice.pick("list", "product") + "?" + query + " HTTP/1.1\r\n" + headers + "\r\n";
        socket.getOutputStream().write(request.getBytes(StandardCharsets.ISO_8859_1));

        String page = receive();
        outcome.count("requests", 1);
        outcome.count("bytes served", page.length());
        outcome.digest().add(page);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String receive() throws IOException {
        String status = line();
        if (!status.startsWith("HTTP/1.1 200")) throw new WrongOutput("the shop answered " + status);
        int length = 0;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.startsWith(LENGTH)) length = Integer.parseInt(header.substring(LENGTH.length()));
            if (header.startsWith(COOKIE)) {
                headers += "Cookie: " + header.substring(COOKIE.length(), header.indexOf(';')) + "\r\n";
            }
        }
        char[] page = new char[length];
        for (int filled = 0; filled < length;) {
            int count = in.read(page, filled, length - filled);
            if (count < 0) throw new EOFException("the shop hung up within a page");
            filled += count;
        }
        return new String(page);
    }

    private String line() throws IOException {
        String line = in.readLine();
        if (line == null) throw new EOFException("the shop hung up");
        return line;
    }
}
