"""Every limit on input. Each is above what a course brings, and docs/limits.md lists them."""

from derive.core.errors import PastLimit

MATRIX_SIZE = 20  # rows or columns of a matrix
DEGREE = 15  # of a fitted polynomial
TERMS = 20  # coefficients of a fit
ROWS = 2_000_000  # of a table
COLUMNS = 1_000  # of a table
CATEGORIES = 100  # distinct labels in a column that a tree uses
FILE_BYTES = 100_000_000
UPLOAD = 20_000_000  # bytes of a file that is opened in the web page
REQUEST = UPLOAD * 3 // 2  # bytes that the page may send at once, files in base 64
UNPACKED_BYTES = 200_000_000  # of a workbook
CELLS = 10_000_000  # of a sheet, which is loaded as a full rectangle however few are filled
TEXT_LENGTH = 200_000  # characters of typed mathematics or of a work file
LINE_LENGTH = 20_000  # characters in a line of work: a 20×20 matrix of long fractions fits
CLAIMS = 500  # in a work file
DIGITS = 100  # of a typed number, or of a typed power once multiplied out
RADICAND_DIGITS = 15  # under a typed root, which has to be factored
NESTING = 30  # brackets inside brackets
EXPONENT = 30  # of a symbol
EXPANDED_TERMS = 200  # of one typed expression once multiplied out
SYMBOLS = 18  # distinct letters in a problem
RADICALS = 6  # distinct primes under the roots of a problem
MINORS = 130  # smaller determinants that a cofactor expansion may lead to
ALGEBRA = 550_000  # on letters and roots in one problem, in the prices of core.budget
LENGTH_DIGITS = 4_000  # of the squared length of a vector in Gram-Schmidt
FIT_DIGITS = 40_000  # in the sums on the diagonal of XᵀX together, and so in its determinant
POWER_OF_E = 100_000  # in a curve's k, a prediction or the end of an interval
# The spread of the logarithms cancels twice as many, of the 70 digits that a long table has.
SHARED_DIGITS = 20  # by all the values of a column whose logarithms are taken
ADJUGATE_SIZE = 5  # of a matrix that is inverted by its adjugate
TREE_DEPTH = 200  # levels
SUBSET_CATEGORIES = 14  # categories whose every two-way split is tried
COUNT = 10**12  # rows that --counts may stand for
PREDICTIONS = 50  # points that a fit is asked to predict at
PREDICTED_ROWS = 500  # that a tree is asked about
ARGUMENTS = 2_000  # of a command
SHOWN_DIGITS = 30  # --digits
VARIANTS = 1_000  # of a sheet
SHEET_PROBLEMS = 30
SHEET_BYTES = 200_000  # of a handout file
SHEET_TEXT = 5_000  # characters of a title, the instructions or a problem's wording
SCRIPTS = 5_000  # marked at once
SCRIPT_BYTES = 1_000_000


def within(count: int, limit: int, what: str) -> None:
    """Refuse a count past its limit. `what` is a plural, such as "rows in the matrix"."""
    if count > limit:
        raise PastLimit(f"Too many {what}: {count:,}, where the limit is {limit:,}.")
