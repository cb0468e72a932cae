from typing import Any

from django import forms
from django.utils.translation import gettext as _

from studio import passwords
from translation.models import Person

LONGEST_PASSWORD = 1000


def _password_field(*, required: bool = True) -> forms.CharField:
    return forms.CharField(max_length=LONGEST_PASSWORD, strip=False, required=required)


class SignInForm(forms.Form):
    # Decomposed, a name of 100 letters is three times as long.
    name = forms.CharField(max_length=300)
    password = _password_field()


class NewPasswordForm(forms.Form):
    current = _password_field(required=False)
    password = _password_field()
    again = _password_field(required=False)

    def __init__(self, person: Person, data: Any) -> None:
        super().__init__(data)
        self.person = person

    def clean(self) -> None:
        if self.errors:
            return
        password, again = self.cleaned_data["password"], self.cleaned_data["again"]
        if passwords.composed(password) != passwords.composed(again):
            raise forms.ValidationError(_("The two passwords differ. Type them again."))
        passwords.validate(self.person, password)

    def problems(self) -> list[str]:
        return [str(message) for messages in self.errors.values() for message in messages]
