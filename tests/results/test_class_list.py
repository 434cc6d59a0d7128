"""Class lists as schools' systems export them, and as teachers paste them."""

import io

import pytest
from openpyxl import Workbook

from cardlab.results.class_list import read_students
from cardlab.text.refusal import Refusal

A, B = "a@x.example", "b@x.example"
LISTS = {
    "Moodle's participants": (
        f'"First name","Last name","Email address",Groups\nOne,A,{A},9a\nTwo,B,{B},9b',
        [(A, "", "9a"), (B, "", "9b")],
    ),
    "Moodle's grades": (
        (
            "First name,Last name,ID number,Institution,Department,Email address,Quiz (Real)\n"
            f"One,A,007,,,{A},-\nTwo,B,,,,{B},80.00"
        ),
        [(A, "007", ""), (B, "", "")],
    ),
    "Moodle's worksheet": (
        f"Identifier,Full name,Email address\nParticipant 7,One A,{A}\nParticipant 8,Two B,{B}",
        [(A, "", ""), (B, "", "")],
    ),
    "Canvas": (
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n,,,,,Manual Posting\n"
            f'    Points Possible,,,,,10\n"A, One",41,007,{A},9a,1\n"B, Two",42,008,two,9a,2\n'
            '"Student, Test",43,,abc,9a,'
        ),
        [(A, "41", "9a"), ("", "42", "9a")],
    ),
    "Google Classroom": (
        (
            f"Last Name,First Name,Email Address,Quiz\nDate,,,1-Mar\nPoints,,,100\nA,One,{A},9\n"
            f"B,Two,{B},"
        ),
        [(A, "", ""), (B, "", "")],
    ),
    "Teams' grades": (
        (
            f"Grades\nFull Name,First Name,Last Name,Email Address,Task\nOne A,One,A,{A},Dice\n"
            f"Two B,Two,B,{B},Dice\nOne A,One,A,{A},Trees"
        ),
        [(A, "", ""), (B, "", "")],
    ),
    "Teams' members": (
        f"Name\tUser\tRole\nMs T\tt@x.example\tOwner\nOne A\t{A}\tMember\nTwo B\t{B}\tMember",
        [(A, "", ""), (B, "", "")],
    ),
    "a register": (
        f'No.;Name;Parent email;Student ID;Email\n1;One A;p@x.example;="007";{A}\n2;Two B;;\'008',
        [(A, "007", ""), ("", "008", "")],
    ),
    "addresses": (f"One A <{A}>\nB, Two <{B}>", [(A, "", ""), (B, "", "")]),
    "cells": (f"One A\t{A}\nTwo B", [(A, "", ""), ("", "", "")]),
    "surnames first": ("Class 9a\nName\nA, One\nB, Two", [("", "", "")] * 2),
    "names": ("1. One A\n2. Two B", [("", "", "")] * 2),
}


@pytest.mark.parametrize("kind", LISTS)
def test_a_list_gives_its_students(kind):
    text, (one, two) = LISTS[kind]
    assert read_students(text) == [("One A", *one), ("Two B", *two)]


def test_namesakes_are_both_kept():
    assert len(read_students("Sam\nSam")) == len(read_students(f"Sam,{A}\nSam,{B}")) == 2


def test_an_id_has_the_zeros_that_a_workbook_shows():
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Name", "ID"])
    book.active.append(["One A", 7])
    book.active["B2"].number_format = "00000"
    book.save(content)
    assert read_students(content.getvalue()) == [("One A", "", "00007", "")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,ID\nOne A,1.23E+11", "rounded the id in row 2"),
        (f"{A}\n{B}", "Row 1 .* one name"),
        (f"One A <{A}>; Two B <{B}>", "Row 1"),
        ("7,One A\n8,Two B", "heading"),
        ("", "no names"),
    ],
)
def test_a_doubtful_list_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_students(text)
