// Case classes, patterns, implicits and the collections.
package terms

sealed trait Term
case class Literal(value: Int) extends Term
case class Variable(name: String) extends Term
case class Sum(left: Term, right: Term) extends Term
case class Let(name: String, bound: Term, body: Term) extends Term

trait Show[A] { def show(a: A): String }

object Terms {
  implicit val showInt: Show[Int] = new Show[Int] { def show(a: Int) = a.toString }
  implicit def showList[A](implicit item: Show[A]): Show[List[A]] = new Show[List[A]] {
    def show(list: List[A]) = list.map(item.show).mkString("[", ",", "]")
  }

  def evaluate(term: Term, scope: Map[String, Int]): Option[Int] = term match {
    case Literal(value) => Some(value)
    case Variable(name) => scope.get(name)
    case Sum(left, right) => for (a <- evaluate(left, scope); b <- evaluate(right, scope)) yield a + b
    case Let(name, bound, body) => evaluate(bound, scope).flatMap(v => evaluate(body, scope + (name -> v)))
  }

  def report(terms: List[Term]): String =
    implicitly[Show[List[List[Int]]]].show(terms.flatMap(evaluate(_, Map.empty)).groupBy(_ % 3).values.toList)
}
