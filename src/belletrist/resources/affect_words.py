"""Stop words of the two languages in which emotions are counted."""

from belletrist.resources.words import FUNCTION_WORDS

ITALIAN_FUNCTION_WORDS = frozenset(
    """
    a abbiamo ad agli ai al all alla alle allo anche ancora avere aveva avevano c che chi ci ciò
    coi col come con contro cosa così cui d da dagli dai dal dall dalla dalle dallo degli dei del
    dell della delle dello di dopo dove e ed egli ella era erano essere essi fa fra fu già gli ha
    hai hanno ho i il in io l la le lei li lo loro lui ma mai me mentre mi mia mie miei mio molto
    ne negli nei nel nell nella nelle nello no noi non nostra nostro né o ogni ora per perché però
    più poi può qua quale quando quanto quel quella quelle quelli quello quest questa queste questi
    questo qui sarà se sei sempre senza si sia siamo solo sono sta stata stato su sua sue sugli sui
    sul sull sulla sulle sullo suo suoi sé te ti tra tu tua tuo tutta tutte tutti tutto un una uno
    vi voi è
    """.split()
)
STOP_WORDS = {"en": FUNCTION_WORDS, "it": ITALIAN_FUNCTION_WORDS}
