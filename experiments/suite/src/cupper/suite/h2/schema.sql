CREATE TABLE item (i INT PRIMARY KEY, name VARCHAR(60), price DECIMAL(7, 2));
CREATE TABLE warehouse (w INT PRIMARY KEY, name VARCHAR(60), tax DECIMAL(4, 4), takings DECIMAL(14, 2));
CREATE TABLE district (w INT, d INT, takings DECIMAL(14, 2), next_order INT, PRIMARY KEY (w, d));
CREATE TABLE stock (w INT, i INT, quantity INT, sold INT, notes VARCHAR(200), PRIMARY KEY (w, i));
CREATE TABLE customer (w INT, d INT, c INT, surname VARCHAR(40), discount DECIMAL(4, 4),
    balance DECIMAL(14, 2), notes VARCHAR(1000), PRIMARY KEY (w, d, c));
CREATE INDEX customer_by_surname ON customer (w, d, surname);
CREATE TABLE history (w INT, d INT, c INT, amount DECIMAL(7, 2));
CREATE TABLE orders (w INT, d INT, o INT, c INT, line_count INT, carrier INT, PRIMARY KEY (w, d, o));
CREATE INDEX orders_by_customer ON orders (w, d, c);
CREATE TABLE undelivered (w INT, d INT, o INT, PRIMARY KEY (w, d, o));
CREATE TABLE order_line (w INT, d INT, o INT, line INT, i INT, quantity INT, amount DECIMAL(9, 2),
    delivered BOOLEAN, PRIMARY KEY (w, d, o, line))
