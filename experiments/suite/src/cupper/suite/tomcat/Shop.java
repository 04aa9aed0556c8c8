package cupper.suite.tomcat;

import cupper.suite.inputs.Dice;
import cupper.suite.inputs.Prose;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** A catalogue with a cart in each session. A page depends only on what its own shopper has done. */
final class Shop extends HttpServlet {
    private record Product(int id, String name, String description, int cents) {}

    private record Cart(List<Product> products) {}

    private static final long serialVersionUID = 1;
    private static final int PAGE = 10;

    private final transient List<Product> catalogue = new ArrayList<>();

    Shop(int products) {
        Prose prose = new Prose(500);
        Dice dice = new Dice(-1);
        for (int id = 0; id < products; id++) {
            catalogue.add(
                new Product(id, prose.phrase(dice, 3), prose.sentences(dice, 2), dice.between(99, 9999)));
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Product product = requested(request);
        PrintWriter out = begin(response, cart(request));
        if (request.getPathInfo().equals("/list")) {
            table(out, catalogue.subList(product.id(), Math.min(product.id() + PAGE, catalogue.size())));
        } else {
            out.print("<h1>" + product.name() + "</h1><p>" + product.description() + "</p>");
        }
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Cart cart = cart(request);
        cart.products().add(requested(request));
        table(begin(response, cart), cart.products());
    }

    private Product requested(HttpServletRequest request) {
        return catalogue.get(Integer.parseInt(request.getParameter("id")));
    }

    private static Cart cart(HttpServletRequest request) {
        HttpSession session = request.getSession();
        if (session.getAttribute("cart") == null) session.setAttribute("cart", new Cart(new ArrayList<>()));
        return (Cart) session.getAttribute("cart");
    }

    private static PrintWriter begin(HttpServletResponse response, Cart cart) throws IOException {
        response.setContentType("text/html;charset=UTF-8");
        PrintWriter out = response.getWriter();
        out.print("<!DOCTYPE html><title>Shop</title><nav>" + cart.products().size() + " in the cart</nav>");
        return out;
    }

    private static void table(PrintWriter out, List<Product> products) {
        out.print("<table>");
        for (Product product : products) {
            out.print("<tr><td><a href='product?id=" + product.id() + "'>" + product.name() + "</a><td>"
                      + product.cents());
        }
        out.print("</table>");
    }
}
