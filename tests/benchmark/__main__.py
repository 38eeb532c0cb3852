from tests.benchmark import engines

engines.report()
