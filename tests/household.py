"""Invented household papers of each kind, in several languages."""

INVOICES = [
    "Lamp & Ladder Ltd\nInvoice\nInvoice no. 881\nDate: 3 March 2024\nTwo hours of wiring 90.00\nVAT 18.00\n"
    "Amount due 108.00\nPlease pay this by the end of the month, and quote the number that you see above.",
    "Funkenwerk GmbH\nStromrechnung\nKundennummer 4410\nVerbrauch 1.200 kWh 360,00\nMwSt. 68,40\n"
    "Der Betrag ist am 01.04.2024 fällig und wird von dem Konto abgebucht, das Sie uns genannt haben.",
    "Plomberie Mirage\nFacture n° 52\nRéparation du robinet 80,00\nTVA 16,00\nTotal TTC 96,00\n"
    "Nous vous remercions de votre confiance et nous restons à votre disposition pour les travaux.",
    "Talleres Quimera\nFactura\nFecha de factura: 02/05/2024\nAceite 50,00\nIVA 10,50\nTotal 60,50\n"
    "Le damos las gracias por su visita y le rogamos que pague en el plazo de un mes por el banco.",
    "Fattura n. 12 del 04/06/2024\nConsulenza 200,00\nImponibile 200,00\nIVA 44,00\nTotale fattura 244,00",
    "Factuur\nFactuurnummer 2024-7\nOnderhoud 100,00\nBTW 21,00\nTe betalen 121,00",
    "Faktura VAT 3/2024\nData wystawienia 2024-02-01\nNabywca\nUsługa 100,00\nDo zapłaty 123,00",
    "Faktura\nFakturanummer 1001\nFörfallodatum 2024-03-30\nMoms 25,00\nAtt betala 125,00",
]

SAMPLES = [
    ("receipt", "Tax Invoice\nInvoice no 7731\n14/02/24 12:31\nCashier 2\nTea 2.00\nBun 1.50\n"
     "Total 3.50\nCash 5.00\nChange 1.50"),
    ("receipt", "Kassenbon\n03.02.2024 18:11\nMilch 1,19\nBrot 2,49\nSumme 3,68\nGegeben 5,00\n"
     "Rückgeld 1,32"),
    ("statement", "Kontoauszug 4/2024\nAlter Kontostand 100,00\n02.04. Lastschrift 20,00\n"
     "Neuer Kontostand 80,00"),
    ("statement", "Estratto conto\nSaldo iniziale 500,00\n03/04 Bonifico 50,00\nSaldo finale 550,00"),
    ("payslip", "Loonstrook mei 2024\nBrutoloon 3.000,00\nLoonheffing 700,00\nNettoloon 2.300,00"),
    ("tax form", "Finanzamt Fabelhausen\nEinkommensteuerbescheid 2023\nSteuernummer 00/000/00000"),
    ("tax form", "Avis d'impôt 2024\nDirection générale des finances publiques\nNuméro fiscal 0000"),
    ("insurance policy", "Policy schedule\nPolicy number 0042\nPolicyholder: A. N. Example\nPremium 210.00"),
    ("contract", "Mietvertrag\n"
     "Zwischen dem Vermieter und dem Mieter gilt: Die Kündigungsfrist beträgt drei Monate."),
    ("contract", "Contrato de arrendamiento\n"
     "Reunidos el arrendador y el arrendatario, las partes acuerdan esto."),
    ("certificate", "Certificate of Attendance\n"
     "This is to certify that A. N. Example took the first aid course."),
    ("ticket", "Biglietto\nCodice prenotazione AB12\nPartenza 09:10\nArrivo 11:45\n"
     "Treno 9512 carrozza 4 posto 21"),
    ("cv", "Lebenslauf\nGeburtsdatum 1.1.1990\nBerufserfahrung\n2015 - 2020 Tischlerin\nAusbildung\nAbitur"),
    ("recipe", "Crêpes\nIngrédients\n250 g de farine\n4 œufs\n50 cl de lait\nMélanger et cuire au beurre."),
    ("manual", "Kettle K2\nUser manual\nSafety instructions\n"
     "Read this manual before use. Unplug it for cleaning."),
    ("datasheet", "ZX100 rectifier\nAbsolute maximum ratings\nReverse voltage 50 V\n"
     "Storage temperature -55 to 150 °C\nElectrical characteristics"),
    ("lecture notes", "Lecture 4: Limits\nInstructor: N. N.\n"
     "Recall that in the last lecture we met sequences."),
    ("minutes", "Minutes\nAttendees: the committee\nAgenda\n1. The roof\nNext meeting: in May."),
    ("paper", "On Snails\nUniversity of Nowhere\nAbstract\nIn this paper we show that snails are slow."),
    ("book", "The Long Way\nFirst published in 1999\nAll rights reserved.\nISBN 000\nContents\nPreface"),
    ("letter", "Dear Ms Example,\n\nThank you for the parcel, which came today.\n\nYours sincerely,\n"
     "A friend"),
]  # fmt: skip
