"""Looking numbers up in maps."""

from __future__ import annotations

from typing import Annotated

from engine.wasm import Value, as_value, choose
from ludemes.catalogue.declaration import Fixed, Sort, ludeme
from ludemes.english.narrator import Narrator
from ludemes.library.base import Number
from ludemes.library.code import Code, code_of
from ludemes.library.equipment.maps import MapItem
from ludemes.library.roles import Role, player_number

_WIDEST_TABLE = 4096


@ludeme("mapEntry")
class MapEntry(Number):
    """The key's value in the first map that has it, among those with this name; or else the key itself."""

    name: Annotated[Fixed[str | None], Sort.MAP_NAME] = None
    key: Number | Role

    sort = None
    weight = 0
    words_any_sort = True

    def emit(self, code: Code) -> Value:
        key, entries = code.let(player_number(code, self.key)), self._entries(code)
        if key.constant is not None:
            return as_value(entries.get(key.constant, key.constant))
        if not entries:
            return key
        keys = range(min(entries), max(entries) + 1)
        if key.high - key.low < _WIDEST_TABLE // 16:
            keys = range(key.low, key.high + 1)
        if len(keys) > _WIDEST_TABLE:
            found = key
            for known, value in entries.items():
                found = choose(key == known, value, found)
            return code.let(found)
        table, index = code.table(entries.get(known, known) for known in keys), key - keys.start
        return choose(index.indexes(len(keys)), table[index], key, lazily=True)

    def _entries(self, code: Code) -> dict[int, int]:
        maps = list(code.symbols.of_type(MapItem))
        named = [item for item in maps if self.name in (None, "Map" if item.name is None else item.name)]
        if not named:
            self.warn(code, "(mapEntry ...) finds no (map ...) of its name, so it gives the key")
        return {key: value for item in reversed(named) for key, value in item.entries(code).items()}

    def in_english(self, say: Narrator) -> str:
        keys = Sort.PLAYER if isinstance(self.key, Role) else self.key.sort
        with code_of(say).rehearsing() as code:
            entries = sorted(self._entries(code).items())
        table = "; ".join(
            f"for {say.constant(key, keys)}, {say.constant(value, say.wanted)}" for key, value in entries
        )
        name = "" if self.name is None else f"{say.quoted(self.name)} "
        if keys is Sort.PLAYER and say.wanted is Sort.SITE:
            noun = name + say.noun if name else "store" if say.facts.has("sow") else f"home {say.noun}"
            say.define(f"a player's {noun}", table)
            return f"{say.whose(self.key)} {noun}"
        noun = f"{name}table {say.noun if say.wanted is Sort.SITE else 'entry'}"
        say.define(f"the {noun}", f"{table}; for anything else, that thing itself")
        return f"the {noun} for {say(self.key)}"
