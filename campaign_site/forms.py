from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Every form on the site is laid out by the same two templates."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
