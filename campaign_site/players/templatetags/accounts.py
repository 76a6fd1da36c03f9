from django import forms, template

register = template.Library()


@register.filter
def plain(form: forms.BaseForm) -> forms.BaseForm:
    """An allauth form in the site's manner: sentence case, and no label said twice."""
    for name, field in form.fields.items():
        form[name].label = str(form[name].label).capitalize()
        field.widget.attrs.pop("placeholder", None)
    return form
