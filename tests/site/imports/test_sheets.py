import datetime

import msgspec
import pytest

from campaign_site.imports.limits import MB, UnreadableError
from campaign_site.imports.sheets import read_table
from campaign_site.imports.tables import Table
from tests.site.imports.files import legions, ods, refusal, saved, workbook, xls, xlsx, zipped

HEADER = ["State", "Legion", "Men"]
ARMIES = [
    ("France", "Armée du Nord", 12500),
    ("France", "I Corps", 9000),
    ("Prussia", "Blücher", 800),
]
CLEAN = "state,legion,men\nFrance,Armée du Nord,12500\nFrance,I Corps,9000\nPrussia,Blücher,800\n"

FORMS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "sep line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "title": "Armies; October, 1806\n\nBy state,,\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n,,\n\n"),
    "blank columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "stray spaces": CLEAN.replace(",", " ,\xa0").replace("I Corps", "I  Corps\u200b"),
    "padded quotes": CLEAN.replace("I Corps", ' "I Corps" '),
    "letter case": CLEAN.replace("state", "STATE").replace("France,I", "FRANCE,I"),
    "other spellings": CLEAN.replace("France,I", "Ｆrance.,I"),
    "formatted rows": CLEAN + ",,\n" * 30_000,
    "a note with a comma": CLEAN + "\nAll figures are rough, and from October.\n",
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "continued state": CLEAN.replace("France,I", ",I"),
    "state as a heading": CLEAN.replace("Prussia,", "Prussia,,\n,"),
    "totals": CLEAN.replace("Prussia", "France,Total,21500\nPrussia") + "Grand total,,22300\n",
    "bare total": CLEAN + ",,22300\n",
    "repeated header": CLEAN.replace("Prussia", "State,Legion,Men\nPrussia"),
    "notes": CLEAN + "\n,Compiled by Ann\nSource: returns, 1806, p. 12, abridged\n",
    "french": CLEAN.replace("state,legion,men", "Pays,Corps d’armée,Effectifs"),
    "german": CLEAN.replace("state,legion,men", "Staat,Korps,Stärke"),
    "wordy": CLEAN.replace("state,legion,men", "Army,Force name,Number of men (approx.)"),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert legions(text.encode()) == legions(text) == ARMIES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_excels_encodings_keep_a_few_accents(encoding):
    for name in ("Blücher", "Légère", "España", "Großherzog", "Côte d’Or", "Småland", "Cœur"):
        text = f"state,legion,men\r\nFrance,{name},900\r\n"
        assert legions(text.encode(encoding)) == [("France", name, 900)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Kościuszko", "cp1250"),
        ("Кутузов", "cp1251"),
        ("Ελλάδα", "cp1253"),
        ("Blücher", "mac-roman"),
    ],
)
def test_another_code_page_is_refused_however_late_its_first_accent(name, encoding):
    text = "state,legion,men\r\n" + "France,The First Corps,900\r\n" * 900 + f"France,{name},900"
    with pytest.raises(UnreadableError, match=f"Row 902: .* could be “{name}”.*CSV UTF-8"):
        read_table(text.encode(encoding))


def test_the_umpire_is_told_when_the_text_was_not_unicode():
    assert "accents" in read_table(CLEAN.encode("cp1252")).notes[0]
    assert read_table(CLEAN.encode()).notes == ()


@pytest.mark.parametrize(
    "figure",
    [
        *("12,500", "12 500", "12\xa0500", "12\u2009500", "12\u202f500", "12'500", "12.500"),
        *("12500.0", "12500,00", "12,500.00", "12.500,00", "12500.000", "1.2500E+04"),
    ],
)
def test_figures(figure):
    assert legions(f"state;legion;men\nFrance;I;{figure}") == [("France", "I", 12500)]


@pytest.mark.parametrize(
    ("other", "men"), [("9.500", 12000), ("1.200.000", 12000), ("9500.000", 12)]
)
def test_other_figures_settle_what_a_full_stop_means(other, men):
    assert legions(f"state;legion;men\nA;I;12.000\nA;II;{other}")[0][2] == men


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("France,I,12.000", "Row 3: in column C, “12.000” could be 12000 or 12."),
        ('France,I,12.500\nFrance,II,"9,500"', "Row 3: in column C, “12.500” could be"),
        ("France,I,12.5", "Row 3: in column C, “12.5” is not a whole number"),
        ("France,I,1.25E+04", "Row 3: in column C, “1.25E+04”"),
        ("#REF!,#REF!,#REF!", "Row 3: in column C, “#REF!”"),
        ("France,I,-5", "Row 3: in column C, “-5”"),
        ('France,"I\nCorps",1\nFrance,II,lots', "Row 4: in column C, “lots”"),
        ("France,I,12,500", "Row 3: the comma in “12,500” splits it in two. Write 12500."),
        ("France,Eugene, Duke,500", "Row 3: “500” lies past the last heading"),
        ('France,"I,5\nFrance,II,6', "Row 3: a quotation mark is left open"),
        (",I,5", "Row 3: column A is blank"),
        ("France,I,5\nFrance,,7", "Row 4: there is a strength but no force"),
        ("France,I,999999999", "Row 3: “999999999” is past the limit"),
        (f"France,{'I' * 81},5", "is over 80 characters"),
        ("", "No force is listed under row 2"),
    ],
)
def test_a_refusal_names_the_row_and_the_value(rows, message):
    assert message in refusal(legions, f"\nstate,legion,men\n{rows}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("state,legion,men,notes\nFrance,I,12,500,", "Write 12500"),
        ("state,legion,men,Men\nFrance,I,1,2", "and column D “Men”"),
        ("state,legion,men (000s)\nFrance,I,12", "not in thousands"),
        ("state,legion,hats\nFrance,I,12", "Row 1: no column gives the number of men"),
        ("France,I,12", "no header"),
        ("legion,men,bayonets\nI,100,500", "100 men are fewer than the 500"),
    ],
)
def test_doubtful_columns_are_refused(text, message):
    assert message in refusal(legions, text)


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_workbooks(write):
    assert legions(write([[], ["Armies of 1806"], HEADER, *ARMIES])) == ARMIES


@pytest.mark.parametrize("cell", [12.125, "#REF!", True, datetime.date(1806, 10, 14)])
def test_a_workbook_cell_that_is_no_count_is_refused_by_its_row(cell):
    assert "Row 4: in column C" in refusal(legions, xlsx([[], [], HEADER, ["France", "I", cell]]))


def test_merged_cells_continue():
    book = workbook(Armies=[HEADER, *ARMIES])
    book["Armies"].merge_cells("A2:A3")
    assert legions(saved(book)) == ARMIES


def test_the_sheet_with_the_table_is_chosen_and_another_can_be():
    data = saved(
        workbook(Cover=[["1806"]], Armies=[HEADER, *ARMIES], Later=[HEADER, ["Russia", "I", 5]])
    )
    table = read_table(data)
    assert (table.sheet, table.sheets) == ("Armies", ("Cover", "Armies", "Later"))
    assert "“Later”" in table.notes[0]
    assert read_table(data, "Later").rows[1].cells == ("Russia", "I", "5")
    assert msgspec.json.decode(msgspec.json.encode(table), type=Table) == table


def repeated(rows, columns, value=""):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" {value}/></table:table-row>'
    )


def test_the_blank_repeats_that_libreoffice_writes_are_harmless():
    assert legions(ods([HEADER, *ARMIES], repeated(1_048_000, 16_384))) == ARMIES


def sparse(corner):
    book = workbook(Armies=[HEADER])
    book["Armies"][corner] = 1
    return saved(book)


PAST_A_LIMIT = {
    "10 MB": lambda: b"a" * (10 * MB + 1),
    "100 MB": lambda: zipped({"content.xml": bytes(101 * MB)}),
    "50 sheets": lambda: saved(workbook(**{f"S{n}": [] for n in range(51)})),
    "Row 20001: the limit is 20,000 rows": lambda: b"a,b\n" * 20_001,
    "the limit is 100 columns": lambda: b"a," * 101,
    "2,000 forces": lambda: "legion,men\n" + "".join(f"{n},1\n" for n in range(2_001)),
    "2,000 units": lambda: "legion,men\n" + "I,1\n" * 2_001,
    "reaches C20001": lambda: sparse("C20001"),
    "far past the limit": lambda: sparse("XFD1048576"),
    "is past the limit of 20,000 rows": lambda: ods(
        [], repeated(1_000_000, 90, 'office:value-type="float" office:value="1"')
    ),
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_limits(message):
    assert message in refusal(legions, PAST_A_LIMIT[message]())
