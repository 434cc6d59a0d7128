"""Compile the page template once. Voila would for every page, which is most of a server's work."""

from typing import Any, ClassVar

from jinja2.bccache import Bucket, BytecodeCache
from nbconvert.preprocessors.base import Preprocessor


class _InMemory(BytecodeCache):
    _compiled: ClassVar[dict[str, bytes]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._compiled:
            bucket.bytecode_from_string(self._compiled[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()


class CompileOnce(Preprocessor):
    """A preprocessor, because no other setting reaches the exporter before it loads a template."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        exporter: Any = self.parent
        exporter.environment.bytecode_cache = _InMemory()
        return nb, resources
