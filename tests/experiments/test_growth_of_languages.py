"""The fitter on the sizes that `probe` measures."""

import pytest

import succinct
from tests.experiments import growth_languages, growth_more_languages

DEVELOPMENT = growth_more_languages.CASES | {
    name: (family, range(first, last + 1), growth, recurrent)
    for name, family, first, last, growth, recurrent in growth_languages.CASES
}


@pytest.mark.slow
@pytest.mark.parametrize("name", DEVELOPMENT)
def test_no_class_is_wrong_and_every_recurrence_has_its_formula(name):
    family, ns, growth, recurrent = DEVELOPMENT[name]
    found = succinct.probe(family, n=ns).growth
    assert found.growth_class in (growth, "inconclusive")
    assert found.formula or not recurrent
