"""python-flint's numbers as ours, and its polynomials as people write them."""

from fractions import Fraction

from flint import fmpq, fmpq_poly, fmpz_poly

from deckodds.core.digits import whole


def to_flint(number: Fraction | int) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def from_flint(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def factored(top: fmpq_poly, bottom: fmpq_poly | None = None, variable: str = "x") -> str:
    """A polynomial, or a ratio of two, in lowest terms and factored over the integers.

    >>> factored(fmpq_poly([0, -2, 0, 2]) / 6), factored(fmpq_poly([1]), fmpq_poly([2, 2]))
    ('x(x-1)(x+1)/3', '1/(2(x+1))')
    """
    if top.is_zero():
        return "0"
    bottom = fmpq_poly([1]) if bottom is None else bottom
    ratio = top.numer() * bottom.denom(), bottom.numer() * top.denom()
    common = ratio[0].gcd(ratio[1])
    (above, upper), (below, lower) = ((side // common).factor() for side in ratio)
    sign = "-" if above * below < 0 else ""
    numerator = _product(abs(int(above)), upper, variable)
    denominator = _product(abs(int(below)), lower, variable)
    if denominator == ["1"]:
        return sign + "".join(numerator)
    under = "".join(denominator)
    return f"{sign}{''.join(numerator)}/{under if len(denominator) == 1 else f'({under})'}"


def expanded(polynomial: fmpz_poly, variable: str = "x") -> str:
    """
    >>> expanded(fmpz_poly([3246, -113, 1]))
    'x^2-113x+3246'
    """
    text = ""
    for power, n in reversed(list(enumerate(map(int, polynomial.coeffs())))):
        if n:
            size = "" if abs(n) == 1 and power else whole(abs(n))
            term = "" if not power else variable if power == 1 else f"{variable}^{power}"
            text += f"{'-' if n < 0 else '+'}{size}{term}"
    return text.removeprefix("+") or "0"


def _product(constant: int, factors: list[tuple[fmpz_poly, int]], variable: str) -> list[str]:
    def simplest(item: tuple[fmpz_poly, int]) -> tuple[int, int, int]:
        return item[0].degree(), abs(int(item[0][0])), int(item[0][0])

    parts = [whole(constant)] if constant != 1 or not factors else []
    for factor, times in sorted(factors, key=simplest):
        text = expanded(factor, variable)
        if text != variable:
            text = f"({text})"
        parts.append(f"{text}^{times}" if times > 1 else text)
    return parts
