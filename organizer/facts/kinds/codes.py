"""What a document can be to a person."""

from enum import StrEnum


class Kind(StrEnum):
    PAPER = "paper"
    BOOK = "book"
    INVOICE = "invoice"
    RECEIPT = "receipt"
    STATEMENT = "statement"
    PAYSLIP = "payslip"
    TAX_FORM = "tax form"
    INSURANCE_POLICY = "insurance policy"
    CONTRACT = "contract"
    CERTIFICATE = "certificate"
    TICKET = "ticket"
    CV = "cv"
    LETTER = "letter"
    MAIL = "mail"
    MINUTES = "minutes"
    RECIPE = "recipe"
    MANUAL = "manual"
    DATASHEET = "datasheet"
    LECTURE_NOTES = "lecture notes"
    SHEET_MUSIC = "sheet music"
    SLIDES = "slides"
    SPREADSHEET = "spreadsheet"
    DOCUMENT = "document"
