"""xlsx files for tests."""

from io import BytesIO

from openpyxl import Workbook


def saved(workbook):
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()


def workbook_of(*sheets):
    workbook = Workbook(write_only=True)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(workbook)
