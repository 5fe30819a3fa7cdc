"""Documents built by hand to be hard on a page."""

import random

from derive.rendering.boxes import (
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

ODD = 'a_b % & # \\ $x$ <b> "q" [kg]'
NAMES = [
    ODD,
    "[*]--~^{}|`",
    "Θερμοκρασία",
    "Température",
    "W" * 40,
    "mean_annual_rainfall_in_millimetres_2024",
]
A, X = Letter("A"), Letter("x")


def digits(draw, count):
    return str(draw.randrange(10 ** (count - 1), 10**count) * draw.choice((1, -1)))


def fraction(draw, count):
    return f"{digits(draw, count)}/{digits(draw, count).lstrip('-')}"


def matrix(rows, columns, entry, **marks):
    return Array(tuple(tuple(entry() for _ in range(columns)) for _ in range(rows)), **marks)


def joined(symbol, boxes):
    return Row(tuple(item for box in boxes for item in (sign(symbol), box))[1:])


def operation(target, factor):
    row, pivot = Scripts(Letter("R"), str(target)), Scripts(Letter("R"), "1")
    return Row((row, sign("→"), row, sign("−"), factor.lstrip("-"), pivot))


def page(*blocks, title="A title"):
    return Document((title,), tuple(blocks))


def equals(left, *sides, **more):
    return Equation(left, tuple(("=", side) for side in sides), **more)


def ordinary():
    square = Array((("4", "10", "30"), ("10", "-30", "100"), ("30", "100", "354")), "||")
    halves = Array((("1", "-1/2", "1", "0"), ("3", "4", "0", "1/3")), bar=2, pivot=(0, 0))
    mean = Fraction(
        Row(
            (
                Scripts(sign("∑"), Row((Letter("i"), sign("="), "1")), Letter("n")),
                Scripts(X, Letter("i")),
            )
        ),
        Letter("n"),
    )
    return page(
        Panel(
            "problem",
            ("Problem",),
            (
                Paragraph(("Find ", Math(Scripts(A, sup="-1")), ", where")),
                equals(A, square._replace(brackets="[]")),
            ),
        ),
        Heading(1, ("Step 1. The minors of ", Math(A))),
        Paragraph(
            ("Strike out a row and a ", Strong(("column",)), ", as in ", Code("M12 = 3"), ".")
        ),
        equals(
            Scripts(Letter("M"), "12"),
            square._replace(struck=(0, 1)),
            Row(("10", sign("·"), "354", sign("−"), "100", sign("·"), "30")),
            "540",
            label="i",
        ),
        equals(Scripts(Letter("M"), "22"), square._replace(struck=(1, 1)), Blank()),
        Heading(2, ("Row operations",)),
        Equation(halves),
        Equation(None, (("→", halves),), beside=(operation(2, "3/4"), operation(3, "2"))),
        equals(
            Letter("x", "bar"),
            mean,
            Row(("1/80", Word("adj"), A)),
            Row((Radical("2"), Scripts(Fenced("-3/4"), sup="2"))),
            "1.25e-12",
        ),
        equals(
            Scripts(Letter("y", "hat"), "1"), Scripts(Letter("β", "hat"), "0"), matrix(2, 2, Blank)
        ),
        Equation(Letter("λ"), (("<", Row(("50", sign("%")))),)),
        Table(
            (("Name",), (Math(X),)),
            ((("one",), (Math("1/2"),)), (("two",), (Math("-2.5"),))),
            (("Total",), (Math("-2"),)),
            "lr",
        ),
        Items((("first",), ("[second]",))),
        Panel("fold", ("In detail:",), (equals(X, "1"), equals(X, "2"))),
        Listing("det = 4(620)\n  'C12'  = 540"),
        Space(2),
        Panel(
            "answer",
            ("Answer",),
            (equals(Letter("y"), Row(("2.25", sign("−"), "1.55", X)), label="ii"),),
        ),
        PageBreak(),
        Paragraph(("The next sheet.",)),
    )


def named(names=NAMES):
    blocks = []
    for name in names:
        gain = Row((Word("Gain"), Fenced(Row((Letter("S"), sign(","), Text(name))))))
        blocks += [
            Heading(1, (name,)),
            Paragraph((name, " is ", Math(gain), " or ", Code(name), " or ", Strong((name,)))),
            equals(gain, Fraction(gain, Scripts(Letter("H"), Text(name))), "0.25", label="iii"),
            Items(((name,),)),
        ]
    cells = tuple((name,) for name in names)
    return page(*blocks, Table(cells, (cells, cells), align="l" * len(names)), title=names[0])


def formula(draw, depth):
    """Any formula at all, true or not."""
    if not depth:
        return draw.choice(
            [
                digits(draw, draw.randint(1, 9)),
                fraction(draw, draw.randint(1, 5)),
                "-1.25e-12",
                Letter(draw.choice("afimwxAMVWβλωΣ"), draw.choice(["", "hat"])),
                Row((Word("Entropy"), Fenced(Text(draw.choice(NAMES[:4]))))),
                Blank(),
            ]
        )
    parts = [formula(draw, draw.randrange(depth)) for _ in range(draw.randint(2, 6))]
    return draw.choice(
        [
            joined(draw.choice("+−·,≤"), parts),
            Row(tuple(map(Fenced, parts))),
            Fraction(*parts[:2]),
            Scripts(Fenced(parts[0]), Letter("i"), "-12"),
            Radical(parts[0], draw.choice([2, 3])),
            Fenced(parts[0], draw.choice(["()", "[]", "{}", "||", "‖‖"])),
            matrix(2, len(parts), lambda: draw.choice(parts), pivot=(0, 1), bar=1),
        ]
    )


def tangled(seed, count=25):
    draw = random.Random(seed)
    chains = ([formula(draw, 3) for _ in range(draw.randint(1, 4))] for _ in range(count))
    return page(*(equals(*chain, label=draw.choice(["", "xviii"])) for chain in chains))


def crowded(seed):
    draw = random.Random(seed)

    def terms(count):
        return joined(
            "+", [Row((Fenced(digits(draw, 4)), Fenced(fraction(draw, 3)))) for _ in range(count)]
        )

    def reduction(size, entry):
        augmented = matrix(size, 2 * size, entry, bar=size, pivot=(1, 1))
        return Equation(
            None,
            (("→", augmented),),
            beside=tuple(operation(i, entry()) for i in range(2, size + 1)),
        )

    def numbers(rows, columns):
        header = tuple((f"column {j}",) for j in range(columns))
        return Table(header, matrix(rows, columns, lambda: (Math(digits(draw, 7)),)).rows, header)

    small = matrix(6, 9, lambda: digits(draw, 3))
    return page(
        Heading(1, ("Sums",)),
        equals(X, terms(30), terms(3), "12", label="xviii"),
        equals(terms(12), Fraction(terms(14), terms(9)), Radical(terms(12))),
        equals(X, Scripts(Fenced(terms(15)), sup="2"), fraction(draw, 300), label="ix"),
        Paragraph(("In a sentence, ", Math(terms(25)), " and ", "w" * 300, ".")),
        Heading(1, ("Matrices",)),
        *(reduction(size, lambda: fraction(draw, 3)) for size in (3, 4, 5, 6)),
        reduction(20, lambda: digits(draw, 12)),
        reduction(20, lambda: fraction(draw, 5)),
        equals(A, Row((small, matrix(9, 6, lambda: digits(draw, 3)))), small, label="x"),
        equals(A, matrix(2, 2, lambda: terms(9))),
        equals(A, matrix(70, 2, lambda: fraction(draw, 2))),
        Heading(1, ("Tables",)),
        numbers(3, 25),
        numbers(120, 3),
        Listing("x" * 300),
        Panel(
            "answer",
            ("Answer",),
            (equals(A, matrix(20, 20, lambda: fraction(draw, 9)), label="xx"), numbers(60, 2)),
        ),
    )
