import subprocess
import sys
from types import SimpleNamespace

import pytest
import wasmtime

from engine.wasm import runtime
from engine.wasm.encoding import PAGE
from engine.wasm.runtime import Sandbox, Trapped

MODULE = """(module (memory (export "memory") 1)
  (func (export "less") (param i32 i32) (result i32) (i32.sub (local.get 0) (local.get 1)))
  (func (export "grow") (param i32)
    (drop (memory.grow (local.get 0)))
    (i32.store8 (i32.mul (local.get 0) (i32.const 65536)) (i32.const 7)))
  (func (export "spin") (loop (br 0))))"""


@pytest.fixture
def sandbox():
    sandbox = Sandbox(bytes(wasmtime.wat2wasm(MODULE)))
    yield sandbox
    sandbox.close()


def test_calls_pass_signed_integers_and_go_on_after_a_trap(sandbox):
    with pytest.raises(Trapped, match="out of fuel"):
        sandbox.call("spin", fuel=100)
    assert sandbox.call("less", -2, 5, fuel=100) == -7


def test_memory_is_read_as_far_as_the_module_has_grown_it(sandbox):
    with pytest.raises(IndexError):
        sandbox.read(2000 * PAGE, 1)
    assert sandbox.call("grow", 2000, fuel=10_000) == 0
    assert sandbox.read(2000 * PAGE, 1) == b"\7"


def test_a_closed_sandbox_is_neither_called_nor_read(sandbox):
    sandbox.call("less", 1, 1, fuel=100)
    sandbox.close()
    for use in (lambda: sandbox.call("less", 1, 1, fuel=100), lambda: sandbox.read(0, 1)):
        with pytest.raises(ValueError, match="closed"):
            use()


def outcome(script):
    prelude = f"""
import wasmtime
from engine.wasm import runtime
binary = bytes(wasmtime.wat2wasm({MODULE!r}))
"""
    return subprocess.run([sys.executable, "-c", prelude + script], capture_output=True, text=True)


@pytest.mark.slow
def test_threads_that_start_together_share_one_engine():
    done = outcome("""
import time
from concurrent.futures import ThreadPoolExecutor
Config = wasmtime.Config
wasmtime.Config = lambda: time.sleep(0.1) or Config()
print(len(set(ThreadPoolExecutor(4).map(lambda _: runtime._engine(), range(4)))))
""")
    assert done.stdout == "1\n"


def test_traps_are_caught_without_mach_ports(monkeypatch):
    chosen = []
    monkeypatch.setattr(
        wasmtime.Config, "macos_use_mach_ports", property(fset=lambda _, on: chosen.append(on))
    )
    runtime._make_engine.__wrapped__()
    assert chosen == [False]


@pytest.mark.parametrize(("code", "raised"), [(1455, MemoryError), (12, wasmtime.WasmtimeError)])
def test_windows_has_its_own_codes_for_a_lack_of_memory(monkeypatch, code, raised):
    monkeypatch.setattr(runtime, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(raised), runtime._naming_lack_of_memory():
        raise wasmtime.WasmtimeError(f"mmap failed (os error {code})")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_lack_of_address_space_is_a_memory_error():
    done = outcome("""
import resource, psutil
room = psutil.Process().memory_info().vms + (1 << 29)
resource.setrlimit(resource.RLIMIT_AS, (room, room))
sandboxes = [runtime.Sandbox(binary) for _ in range(100)]
""")
    assert "MemoryError: no room for a game's memory" in done.stderr
