"""Monte Carlo tree search with RAVE and implicit minimax.

An edge has a minimax value beside its means. That is a rating from the leaves, or 0 in a game whose positions are not
rated. An ending has a far greater value than any rating, so the same minimax is the solver.
"""

from __future__ import annotations

from engine.agents.agent_code import AgentCode
from engine.agents.mcts import history, playout, tree
from engine.agents.mcts.brain import DEEPEST, Brain
from engine.agents.mcts.expansion import examine, note_result, return_to
from engine.agents.mcts.nodes import FORBIDDEN, Edge, Node, outcome
from engine.agents.mcts.selection import best_edge, select
from engine.machine import WORD, record
from engine.machine.play import guide
from engine.machine.state.fields import MOVES
from engine.wasm import Float, Int, Value, Variable

_DISCOUNT = 0.99
"""For each ply, so that it hastens a win and puts off a loss."""
_PLIES_A_MOVE = 3
"""Each move that is rated pays for this many plies of playouts."""
_VISITS_A_MOVE = 4
"""Where positions are not rated, a node must have this many to have all its moves tried."""
_PESSIMISM = 0.1
"""An untried move is taken to be this much worse than its node (first-play urgency)."""
_STEP = 2 * WORD


def search(code: AgentCode, brain: Brain, iterations: Int, may_swap: Int = 1) -> Node:
    """Gives the root, which lasts until the next search. The moves have just been listed, and the position is kept."""
    return Node(code, code.result_of(code.function_of(_search), brain.address, iterations, may_swap))


def _search(code: AgentCode, address: Value, iterations: Value, may_swap: Value) -> Value:
    brain = Brain(code, address)
    code.rules("save", brain.position)
    tree.tidy(code, brain)
    with code.when((brain.stamp.value == 0) & (code.players == 2)):
        brain.rates.set(~playout.uses_sites_up(code, brain))
    history.guide_playouts(code, brain, iterations)
    with code.when(brain.rates.value):
        brain.valuation.move_root()
    with code.when(~brain.root.value):
        tree.node_here(code, brain, brain.root.address, Float.of(0.0))
        with code.when(~brain.root.value):
            code.run_out_of_memory()
    root, left = Node(code, brain.root.value), code.variable(iterations)
    with code.when(~may_swap), root.each_edge() as edge:
        with code.when(code.at(root.records + edge.move.value, record.FLAGS).value & record.SWAP):
            root.settle(edge, FORBIDDEN)
    examine(code, brain, root, 1)
    with code.loop() as done:
        done.go_if(root.solved | (left <= 0))
        # Where positions are rated, the plies of a playout are paid for by iterations that only grow the tree.
        plays_out = code.let(~brain.rates.value | (brain.credit.value >= 0))
        credit = code.let(brain.credit.value)
        code.at(guide.TRACE).set(brain.trace)
        step = code.variable(brain.path)
        _descend(code, brain, root, step, plays_out)
        history.credit(code, brain)
        _back_up(code, brain, step)
        left.add(-(plays_out | (brain.credit.value <= credit)))
    with code.when(~code.has_chance & (code.players <= 2)):
        _avoid_blunder(code, brain, root, iterations)
    code.rules("load", brain.position)
    return root.address


def _avoid_blunder(code: AgentCode, brain: Brain, root: Node, tries: Value) -> None:
    """Tries every reply to the best move, and to the next best if one of them wins (anti-decisive moves)."""
    with code.block() as done, code.range(tries):
        edge = best_edge(code, brain, root)
        done.go_if(edge.proven.value)
        with code.when(~edge.child.value):
            code.rules("load", root.position)
            code.rules("play", root.records + edge.move.value)
            done.go_if(code.stopped)
            done.go_unless(
                tree.node_here(code, brain, edge.child.address, _expected(code, root, edge)).address
            )
        child = Node(code, edge.child.value)
        for thorough in (brain.rates.value, 1):
            with code.when(~child.solved):
                examine(code, brain, child, thorough)
        _lift_minimax(code, root, edge)
        done.go_if(best_edge(code, brain, root).address == edge.address)


def _descend(code: AgentCode, brain: Brain, root: Node, step: Variable, plays_out: Value) -> None:
    """Writes a path that ends at `step`, and the rewards."""
    address, top, rates = code.variable(root.address), code.let(brain.top.value), code.let(brain.rates.value)
    brain.credit.add(rates)
    with code.when(code.has_chance):
        return_to(code, root)
    with code.block() as rewarded:
        with code.loop() as leaf:
            node = Node(code, address)
            with code.when(node.solved | (brain.top.value != top) & ~plays_out):
                playout.pay(code, brain, node.seat.value, outcome(node.best.value))
                rewarded.go()
            edge = select(code, brain, node)
            code.at(step)[0], code.at(step)[1] = node.address, edge.address
            step.add(_STEP)
            guide.trace(code, edge.entry.value, node.colour.value)
            with code.when(edge.proven.value):
                playout.pay(code, brain, node.seat.value, outcome(edge.minimax.value))
                rewarded.go()
            grown = code.let((brain.top.value != top) | (step - brain.path == DEEPEST * _STEP))
            address.set(edge.child.value)
            # Without chance, the game is left behind for as long as the way leads to nodes.
            with code.when(code.has_chance | ~address | grown):
                with code.when(~code.has_chance):
                    code.rules("load", node.position)
                code.rules("play", node.records + edge.move.value)
                with code.when(code.stopped):
                    history.note_ending(code)
                    note_result(code, brain, node, edge)
                    node.find_best()
                    rewarded.go()
                with code.when(code.has_chance & ~rates):
                    # If it once won outright, that was luck.
                    edge.minimax.set(0.0)
                leaf.go_if(grown | ~rates & ~(edge.visits.value > 0.0))
                address.set(
                    tree.node_here(code, brain, edge.child.address, _expected(code, node, edge)).address
                )
                leaf.go_unless(address)
            _look_ahead(code, brain, Node(code, address), brain.top.value != top)
        start = code.let(code[MOVES].value)
        playout.play_out(code, brain)
        brain.credit.add((start - code[MOVES].value) * rates)


def _expected(code: AgentCode, node: Node, edge: Edge) -> Float:
    """For whoever is to move after the edge."""
    mean = (edge.total.value + node.total.value / (node.visits.value + 1.0)) / (edge.visits.value + 1.0)
    mean = code.let_wide(mean)
    theirs = -mean / Float.of(code.players - 1).maximum(1.0)
    return mean.if_else(code.seat_to_move == node.seat.value, theirs) - _PESSIMISM


def _look_ahead(code: AgentCode, brain: Brain, node: Node, is_new: Value) -> None:
    busy = code.let(~code.has_chance & (node.visits.value > Float.of(node.width.value * _VISITS_A_MOVE)))
    with code.when(is_new | busy & ~node.examined.value):
        examine(code, brain, node, brain.rates.value | busy)
        brain.credit.add(node.width.value * brain.rates.value * _PLIES_A_MOVE)
        with code.when(code.has_chance):
            return_to(code, node)


def _back_up(code: AgentCode, brain: Brain, step: Variable) -> None:
    with code.loop() as done:
        done.go_if(step == brain.path)
        step.add(-_STEP)
        node, edge = Node(code, code.at(step)[0]), Edge(code, code.at(step)[1])
        reward = code.let_wide(Float.load(brain.rewards + node.seat.value * WORD))
        for part in (node, edge):
            part.total.add(reward)
            part.visits.add(1.0)
        node.credit_all_moves(brain.stamp.value, reward)
        with code.when((edge.child.value != 0) & (code.players <= 2)):
            _lift_minimax(code, node, edge)


def _lift_minimax(code: AgentCode, node: Node, edge: Edge) -> None:
    child = Node(code, edge.child.value)
    value = code.let_wide(_best_for(node, child) * _DISCOUNT)
    with code.when(code.has_chance):
        code.set_wide(value, _average(code, node, edge))
    with code.when(child.solved):
        node.settle(edge, value)
        node.find_best()
    with code.otherwise(), code.when(abs(value - edge.minimax.value) > 0.0):
        edge.minimax.set(value)
        node.find_best()


def _best_for(node: Node, child: Node) -> Float:
    return child.best.value.if_else(child.seat.value == node.seat.value, -child.best.value)


def _average(code: AgentCode, node: Node, edge: Edge) -> Float:
    """The minimax value of a move over what chance has dealt after it. Its old value counts as one more deal."""
    total, deals = code.let_wide(edge.minimax.value), code.let_wide(Float.of(1.0))
    link = code.variable(edge.child.value)
    with code.loop() as done:
        child = Node(code, link)
        code.set_wide(total, total + _best_for(node, child) * (child.visits.value + 1.0))
        code.set_wide(deals, deals + child.visits.value + 1.0)
        link.set(child.next.value)
        done.go_unless(link)
    return total / deals
