"""A contract for import-linter: a private module is imported only from inside its package."""

from collections.abc import Iterator

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


def trespasses(graph: ImportGraph) -> Iterator[str]:
    for module in sorted(graph.modules):
        package, private, _ = module.rpartition("._")
        if private:
            for importer in sorted(graph.find_modules_that_directly_import(module)):
                if not f"{importer}.".startswith(f"{package}."):
                    yield f"{importer} imports {module}, which is private to {package}."


class PrivateModules(Contract):
    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        found = list(trespasses(graph))
        return ContractCheck(kept=not found, metadata={"found": found})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for line in check.metadata["found"]:
            output.print_error(line)
