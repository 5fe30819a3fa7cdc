"""A document built by hand that holds every kind of block and box. Its numbers are made up."""

from derive.rendering.boxes import (
    NEGATIVE,
    SIGNS,
    Array,
    Blank,
    Fenced,
    Fraction,
    Letter,
    Radical,
    Row,
    Scripts,
    Text,
    Word,
    sign,
)
from derive.rendering.document import (
    Code,
    Document,
    Equation,
    Figure,
    Heading,
    Items,
    Listing,
    Math,
    PageBreak,
    Panel,
    Paragraph,
    Space,
    Strong,
    Table,
)
from derive.rendering.figures.plots import along, plot

ODD_NAMES = [
    'a_b % & # \\ $x$ <b> "q" [kg]',
    "#panic() /* @ref `raw` *b* // -- ~ ';",
    "</title></style><script>x</script> &lt;",
    "Θερμοκρασία αέρα",
    "Температура воздуха",
    "mean_daily_temperature_at_two_metres_abc",
]
PLACES = 11  # where `named` puts a name


def row(*items):
    return Row(tuple(sign(i) if isinstance(i, str) and i in SIGNS else i for i in items))


def matrix(text, **marks):
    return Array(tuple(tuple(line.split()) for line in text.split(";")), **marks)


def named(name):
    """A document with a user's text in every place where one can stand."""
    scene = plot([(1, 2), (2, 3)], None, name, "y")
    return Document(
        ("Title ", name),
        (
            Heading(1, ("Heading ", name)),
            Paragraph(("Paragraph ", name)),
            Paragraph((Strong(("Strong ", name)),)),
            Paragraph(("Code ", Code(name))),
            Items((("Item ", name),)),
            Equation(row(Word("Gain"), Fenced(Text(name))), (("=", "1"),)),
            Table(((name,), ("y",)), ((("1",), ("2",)),), align="lr"),
            Listing(name),
            Figure(scene, ("Caption ", name)),
        ),
    )


def specimen():
    a, x, y, i = map(Letter, "Axyi")
    r1, r2, r3 = (Scripts(Letter("R"), n) for n in "123")
    square = "4 10 30; 10 -30 100; 30 100 354"
    total = Scripts(sign("∑"), row(i, "=", "1"), Letter("n"))
    error = Fenced(row(Scripts(y, i), "−", Scripts(Letter("y", "hat"), i)))
    terms = [t for n in range(1, 25) for t in ("+" if n % 3 else "−", str(n * 37), Fenced(f"-{n}"))]
    curve = [(t, t * t) for t in along([1, 4])]
    data = Table(
        ((Math(x),), (Math(y),), ("Note",)),
        tuple(((Math(str(n)),), (Math(f"-{n}/7"),), ("made up",)) for n in (1, 2, 3)),
        ((Math("6"),), (Math("-6/7"),), ("total",)),
        "rrl",
    )
    signs = [t for symbol in SIGNS for t in (x, symbol)]
    return Document(
        ("A specimen of ", Math(Scripts(a, None, "-1"))),
        (
            Panel(
                "problem",
                ("Problem",),
                (
                    Paragraph(
                        (
                            "Fit ",
                            Math(row(y, "=", "1/2", "+", "2.5", Scripts(x, None, "2"))),
                            " to:",
                        )
                    ),
                    data,
                ),
            ),
            Heading(1, ("Step 1. Minors",)),
            Paragraph(
                ("Strike out a ", Strong(("row",)), " and a column, as in ", Code("M12 = 5"), ":")
            ),
            Equation(
                Scripts(Letter("M"), "12"),
                (
                    ("=", matrix(square, brackets="||", struck=(0, 1))),
                    ("=", matrix("10 100; 30 354", brackets="||")),
                    ("=", row("10", "·", "354", "−", "100", "·", "30")),
                    ("=", "540"),
                ),
                "i",
            ),
            Panel(
                "fold",
                ("The sum in full",),
                (
                    Equation(
                        row(Word("det"), a),
                        (("=", row(NEGATIVE, x, *terms)), ("≈", "-1.25e-12")),
                        "ii",
                    ),
                ),
            ),
            Heading(2, ("Row operations",)),
            Equation(matrix("2 4 1 0; -1 3 0 1; 5 -16 0 0", bar=2, pivot=(0, 0))),
            Equation(
                None,
                (("→", matrix("1 2 1/2 0; 0 -5/3 1/2 1; 0 7 0 0", bar=2, pivot=(1, 1))),),
                beside=(
                    row(r2, "→", r2, "+", "1/2", r1),
                    row(r1, "↔", r3),
                ),
            ),
            Heading(1, ("Step 2. Everything else",)),
            Equation(
                Word("SSE"),
                (
                    (
                        "=",
                        row(
                            total,
                            Scripts(error, None, "2"),
                            "−",
                            Word("ln"),
                            x,
                            "+",
                            Scripts(Word("log"), "2"),
                            "3/4",
                        ),
                    ),
                    (
                        "=",
                        row(
                            Fraction(Radical("2"), Radical(Letter("x", "bar"), 3)),
                            "−",
                            Fenced("-1/2"),
                            Fenced(Letter("λ"), "‖‖"),
                            "−",
                            Fenced("-3", "||"),
                        ),
                    ),
                ),
            ),
            Heading(3, ("Signs",)),
            Equation(row(*signs, x)),
            Items(
                (
                    (
                        "One ",
                        Math(row(Word("Gain"), Fenced(row(Text("Sunny day"), ",", Text("b"))))),
                    ),
                    ("Two",),
                )
            ),
            Figure(
                plot([(1, 2), (2, 4), (3, 9), (4, 16)], curve, "x", "y"),
                ("The data and the curve.",),
            ),
            Panel("answer", ("Answer",), (Equation(y, (("=", row("9/4", "−", "31/20", x)),)),)),
            PageBreak(),
            Heading(0, ("The next sheet",)),
            Equation(a, (("=", Array(((Blank(), Blank()), (Blank(), "1")))), ("=", Blank()))),
            Space(4),
            Listing("R2 -> R2 - 2R1\n  1  2 | 1 0\n\n0 -1 | -2 1"),
        ),
    )
