"""The solver's face: all that other layers may use. It sees rules and rows, never a secret."""

from webapp.solver.analysis.boards.grading import GradedRow, graded_row
from webapp.solver.analysis.boards.hints import BoardsHint, boards_hint
from webapp.solver.analysis.boards.repairs import BoardsDiagnosis, diagnose_boards
from webapp.solver.analysis.boards.review import BoardsReview, boards_review, finished_boards
from webapp.solver.analysis.evaluate import evaluate
from webapp.solver.analysis.grading import Outcome, Skill, outcome, skill
from webapp.solver.analysis.habits import Habit, dropped_clues, habits_of, wasted_places
from webapp.solver.analysis.hints import Hint, hint, hint_fields
from webapp.solver.analysis.programs import (
    diagnosed_fields,
    hint_for_boards,
    hint_for_rows,
    review_for_guesses,
)
from webapp.solver.analysis.ranking import Ranking, rank
from webapp.solver.analysis.repairs import (
    Diagnosis,
    ImpossibleReply,
    Repair,
    diagnose,
    doubted,
)
from webapp.solver.analysis.review import (
    REVIEW_SECONDS,
    Move,
    Review,
    finished,
    graded,
    seconds_each,
)
from webapp.solver.coach.coaching import UNFOCUSED, Coaching, End, Focus, coaching
from webapp.solver.coach.readings import marks_in
from webapp.solver.coach.steps import UNTRIED, Copies, Fact, Idea, Marks, Place, Step
from webapp.solver.engine.backend import ready, warm_up
from webapp.solver.model.chances import Part, parts
from webapp.solver.model.position import Chance, Position, Possibilities
from webapp.solver.model.resources import GIGABYTE, Resources
from webapp.solver.model.results import Evaluation, Terms, shared_aim
from webapp.solver.model.tree import Tree
from webapp.solver.model.walk import Node, node_after, replies_to
from webapp.solver.model.watch import Cancelled, Watch
from webapp.solver.pictures import boards_in, rows_on
from webapp.solver.puzzles.generator import NoPuzzle, Puzzle, puzzle
from webapp.solver.puzzles.grading import LEVELS
from webapp.solver.strategies.analyse import analyse, check_size, guesses_needed
from webapp.solver.strategies.books import RECIPES, is_better_than_book, write_book
from webapp.solver.strategies.catalogue import STRATEGIES, Strategy, strategies_for, strategy
from webapp.solver.strategies.find_secret import interrogate
from webapp.solver.strategies.openings import write_openings
from webapp.solver.strategies.own.referee import own_strategy
from webapp.solver.theory.equilibrium import equilibrium
from webapp.solver.theory.static import static_play
