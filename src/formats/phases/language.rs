//! The six languages of the templates. File names and status values are English in all of them.

use crate::base::markdown::{Document, Section};

pub struct Language {
    pub code: &'static str,
    pub status_label: &'static str,
    /// Joined by `|`, in the order of [`Part`].
    names: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Goal,
    Current,
    Phases,
    Decisions,
    Errors,
    Phase,
    Decision,
    Rationale,
    Error,
    Attempt,
    Resolution,
    PlanTitle,
    FindingsTitle,
    Research,
    ProgressTitle,
    Session,
    Actions,
    /// The template's five phases, joined by `,`.
    Template,
}

pub static LANGUAGES: [Language; 6] = [
    Language {
        code: "en",
        status_label: "**Status:**",
        names: "Goal|Current Phase|Phases|Decisions Made|Errors Encountered|Phase|Decision|Rationale|Error|Attempt|\
                Resolution|Task Plan|Findings & Decisions|Research Findings|Progress Log|Session|Actions Taken|\
                Discovery,Planning,Implementation,Testing,Delivery",
    },
    Language {
        code: "de",
        status_label: "**Status:**",
        names: "Ziel|Aktuelle Phase|Phasen|Getroffene Entscheidungen|Aufgetretene Fehler|Phase|Entscheidung|Begründung|\
                Fehler|Versuch|Lösung|Aufgabenplan|Erkenntnisse & Entscheidungen|Rechercheergebnisse|\
                Fortschrittsprotokoll|Sitzung|Ausgeführte Aktionen|Erkundung,Planung,Umsetzung,Tests,Übergabe",
    },
    Language {
        code: "es",
        status_label: "**Estado:**",
        names: "Objetivo|Fase Actual|Fases|Decisiones Tomadas|Errores Encontrados|Fase|Decisión|Justificación|Error|\
                Intento|Resolución|Plan de Tareas|Hallazgos y Decisiones|Hallazgos de Investigación|\
                Registro de Progreso|Sesión|Acciones Realizadas|Exploración,Planificación,Implementación,Pruebas,Entrega",
    },
    Language {
        code: "zh",
        status_label: "**状态：**",
        names: "目标|当前阶段|各阶段|已做决策|遇到的错误|阶段|决策|理由|错误|尝试|解决方案|任务计划|发现与决策|研究发现|进度日志|会话|\
                执行的操作|调研,规划,实现,测试,交付",
    },
    Language {
        code: "zht",
        status_label: "**狀態：**",
        names: "目標|目前階段|各階段|已做決策|遇到的錯誤|階段|決策|理由|錯誤|嘗試|解決方案|任務計畫|發現與決策|研究發現|進度日誌|工作階段|\
                執行的操作|調研,規劃,實作,測試,交付",
    },
    Language {
        code: "ar",
        status_label: "**الحالة:**",
        names: "الهدف|المرحلة الحالية|المراحل|القرارات المتخذة|الأخطاء التي تمت مواجهتها|المرحلة|القرار|المبرر|الخطأ|\
                المحاولة|الحل|خطة المهمة|النتائج والقرارات|نتائج البحث|سجل التقدم|الجلسة|الإجراءات المتخذة|\
                الاستكشاف,التخطيط,التنفيذ,الاختبار,التسليم",
    },
];

impl Language {
    /// The language that most of the plan's headings are in.
    pub fn of(document: &Document) -> &'static Self {
        let score = |language: &&Self| {
            let names =
                [Part::Goal, Part::Phases, Part::Decisions, Part::Errors, Part::Phase].map(|p| language.name(p));
            document.headings().filter(|heading| names.iter().any(|name| heading.title.contains(name))).count()
        };
        LANGUAGES.iter().rev().max_by_key(score).unwrap_or(&LANGUAGES[0])
    }

    pub fn name(&self, part: Part) -> &'static str {
        self.names.split('|').nth(part as usize).unwrap_or_default()
    }
}

/// The section with this name in any language, or else with a shorter one such as "Decisions".
pub fn section(document: &Document, part: Part) -> Option<Section<'_>> {
    let named = LANGUAGES.iter().find_map(|language| document.section(language.name(part)));
    named.or_else(|| document.sections().take_while(|_| !stems(part).is_empty()).find(|it| has_stem(it, part)))
}

/// Every such section, since a plan may have both "Key Decisions" and "Decisions Made".
pub fn sections(document: &Document, part: Part) -> Vec<Section<'_>> {
    let mut found: Vec<Section> = Vec::new();
    for section in document.sections().filter(|section| section.heading.level > 1) {
        let is_inner = found.last().is_some_and(|last| section.heading.line.index < last.end);
        if !is_inner && (has_stem(&section, part) || is_named(&section, part)) {
            found.push(section);
        }
    }
    found
}

pub(super) fn is_named(section: &Section, part: Part) -> bool {
    LANGUAGES.iter().any(|language| section.heading.is(language.name(part)))
}

fn has_stem(section: &Section, part: Part) -> bool {
    let title = section.heading.title;
    let stems = stems(part);
    section.heading.level == 2 && !stems.is_empty() && !title.contains(':') && super::marks::mentions_any(title, stems)
}

fn stems(part: Part) -> &'static str {
    match part {
        Part::Decisions => "decisions|决策|決策|entscheidungen",
        Part::Errors => "errors|error log|错误记录|錯誤記錄",
        _ => "",
    }
}
