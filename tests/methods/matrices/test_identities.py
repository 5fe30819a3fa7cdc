"""Each result satisfies the identity that defines it, and each printed = is true."""

from random import Random

import pytest
import sympy
from sympy import Matrix, eye

import derive
from tests.methods.matrices.drawn import NUMERIC, columns, is_zero, matrix, rank, read_back, size
from tests.volume import many

SORTS = (*NUMERIC, "parameter", "poles")
DRAWS = {"whole": 4, "sparse": 4, "singular": 4}


def draws(sort, square=False):
    for seed in range(many(DRAWS.get(sort, 2), DRAWS.get(sort, 2) // 2)):
        rng = Random(f"{sort}{seed}")
        rows = size(rng, sort)
        A = matrix(rng, sort, rows, rows if square else size(rng, sort))
        yield rng, A, ("normal", "full", "normal", "brief")[seed % 4]


def adjoint(M):
    return M.T.subs(sympy.I, -sympy.I)


def is_upper(M):
    return all(M[i, j] == 0 for i in range(M.rows) for j in range(min(i, M.cols)))


def assert_null_space(A, vectors):
    N = columns(vectors, A.cols)
    assert is_zero(A * N)
    assert N.cols == A.cols - rank(A)
    assert not vectors or rank(N) == N.cols


@pytest.mark.parametrize("method", ["cofactor", "gauss"])
@pytest.mark.parametrize("sort", SORTS)
def test_det(sort, method):
    for _, A, detail in draws(sort, square=True):
        solution = derive.det(A, method=method)
        assert is_zero(solution.result.det - A.det(method="berkowitz"))
        read_back(solution, detail)


@pytest.mark.parametrize("method", ["adjugate", "gauss"])
@pytest.mark.parametrize("sort", SORTS)
def test_inverse(sort, method):
    for _, A, detail in draws(sort, square=True):
        solution = derive.inverse(A, method=method)
        inverse = solution.result.inverse
        assert rank(A) < A.rows if inverse is None else is_zero(inverse * A - eye(A.rows))
        read_back(solution, detail)


@pytest.mark.parametrize("sort", SORTS)
def test_multiply(sort):
    for rng, A, detail in draws(sort):
        B = matrix(rng, sort, A.cols, 2)
        solution = derive.multiply(A, B)
        assert is_zero(solution.result.product - A * B)
        read_back(solution, detail)


@pytest.mark.parametrize("sort", SORTS)
def test_rref(sort):
    for _, A, detail in draws(sort):
        solution = derive.rref(A)
        R, r = solution.result.rref, solution.result.rank
        leads = [next(j for j in range(R.cols) if R[i, j] != 0) for i in range(r)]
        assert r == rank(A) == rank(A.col_join(R))
        assert leads == sorted(leads)
        assert R[:, leads] == eye(A.rows)[:, :r]
        assert is_zero(columns(solution.result.column_space, A.rows) - A[:, leads])
        assert_null_space(A, solution.result.null_space)
        read_back(solution, detail)


@pytest.mark.parametrize("method", ["gauss", "cramer", "inverse"])
@pytest.mark.parametrize("sort", NUMERIC)
def test_solve(sort, method):
    for rng, A, detail in draws(sort, square=method != "gauss"):
        b = rng.choice([A * matrix(rng, "whole", A.cols, 1), matrix(rng, "whole", A.rows, 1)])
        solution = derive.solve(A, b.expand(), method=method)
        [case] = solution.result.cases
        assert (case.solutions == "none") == (rank(A.row_join(b)) > rank(A)) == (case.x is None)
        if case.x is not None:
            assert is_zero(A * Matrix(case.x) - b)
            assert (case.solutions == "unique") == (not case.null_space)
            assert_null_space(A, case.null_space)
        read_back(solution, detail)


@pytest.mark.parametrize("method", ["adjugate", "gauss", "qr"])
@pytest.mark.parametrize("sort", SORTS)
def test_lstsq(sort, method):
    for rng, A, detail in draws(sort):
        if A.is_zero_matrix:
            continue
        b = matrix(rng, "whole", A.rows, 1)
        solution = derive.lstsq(A, b, method=method)
        result = solution.result
        assert is_zero(A * Matrix(result.x) - Matrix(result.projection))
        assert is_zero(Matrix(result.projection) + Matrix(result.residual) - b)
        assert is_zero(adjoint(A) * Matrix(result.residual))
        assert result.unique == (rank(A) == A.cols)
        assert_null_space(A, result.null_space)
        read_back(solution, detail)


@pytest.mark.parametrize("sort", SORTS)
def test_lu(sort):
    for _, A, detail in draws(sort):
        solution = derive.lu(A)
        P, L, U = solution.result.P, solution.result.L, solution.result.U
        assert is_zero(P * A - L * U)
        assert sorted(P.tolist()) == sorted(eye(A.rows).tolist())
        assert is_upper(U)
        assert is_upper(L.T)
        assert set(L.diagonal()) == {1}
        read_back(solution, detail)


@pytest.mark.parametrize("sort", SORTS)
def test_qr(sort):
    for _, A, detail in draws(sort):
        if A.is_zero_matrix:
            continue
        solution = derive.qr(A)
        Q, R = solution.result.Q, solution.result.R
        assert is_zero(Q * R - A)
        assert is_zero(adjoint(Q) * Q - eye(rank(A)))
        assert is_upper(R)
        read_back(solution, detail)


@pytest.mark.parametrize("sort", NUMERIC)
def test_eigen(sort):
    for _, A, detail in draws(sort, square=True):
        solution = derive.eigen(A)
        spaces = solution.result.eigenvalues
        assert sum(space.multiplicity for space in spaces) == A.rows
        assert is_zero(sum(space.value * space.multiplicity for space in spaces) - A.trace())
        for space in spaces:
            V = columns(space.vectors, A.rows)
            assert 1 <= V.cols <= space.multiplicity
            assert not is_zero(V[:, 0])
            assert is_zero(A * V - space.value * V)
            if space.multiplicity > 1:
                assert_null_space(A - space.value * eye(A.rows), space.vectors)
        whole = sum(len(space.vectors) for space in spaces) == A.rows
        assert solution.result.diagonalisable == whole == (solution.result.P is not None)
        read_back(solution, detail)
